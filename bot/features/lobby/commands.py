"""The command that posts a lobby."""

from discord.app_commands import describe

from bot.casino.requests import RefusedError
from bot.casino.table import thread
from bot.features.lobby import chore
from bot.features.lobby import rules as lobby
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.store.chores import Kind
from bot.text.commands import listed
from game.words import Phrase, joined, phrase

feature = Feature(chores={Kind.LOBBY: chore.keep})


@feature.command("lobby", listed("Post a lasting panel from which games begin"), staff=True)
@describe(remove=listed("Take this channel's lobby down instead"))
async def post_lobby(call: Call, remove: bool = False) -> None:
    if remove:
        await call.change(lobby.take_down)
        await call.reply.tell(phrase("The lobby is taken down."))
    else:
        panel = await call.change(lobby.post)
        await call.services.chores.wait_for(panel.chore)
        await call.reply.tell(await _outcome(call))


async def _outcome(call: Call) -> Phrase:
    if not await call.read(lambda tx, request: lobby.of_channel(tx, request.place.channel_id)):
        return phrase("Discord would not let me post in this channel.")
    done = phrase("This channel has a lobby. If its message is deleted, I post it again.")
    try:
        for private in (False, True):
            thread.check_rights(call.request, private=private)
    except RefusedError as lack:
        return joined(done, phrase("**New table** may be refused, though."), lack.why)
    return done
