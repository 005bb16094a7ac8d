"""The one message that notifies anybody."""

from bot.casino.markup import countdown, mention
from bot.casino.table.guest import Turn
from bot.ids import Action
from bot.render.layout import Rows, button
from bot.text.language import Language


def ping_message(say: Language, user_id: int, turn: Turn, link: str) -> tuple[str, Rows]:
    text = say(
        "{player}, it's your move. Time is up {when}. {link}",
        player=mention(user_id),
        when=countdown(turn.due_ms),
        link=link,
    )
    return text, Rows([button(say("Turn my pings off"), Action.PINGS, 0)])
