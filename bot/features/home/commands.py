"""The rules in plain words."""

from bot.casino.table import lifecycle
from bot.features.home import words
from bot.ids import Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render.layout import Rows, button
from bot.text.commands import listed

feature = Feature()


@feature.command("help", listed("This table's rules in plain words"))
@feature.button(Action.HELP, Action.SOLO_HELP)
async def show_rules(call: Call) -> None:
    solo = call.action == Action.SOLO_HELP
    say, table = call.say, await call.read(lifecycle.solo_rules if solo else lifecycle.rules_here)
    privacy = Rows([button(say("Privacy"), Action.PRIVACY)])
    await call.reply.tell(words.help_text(say, table, call.services.public_url), privacy)
