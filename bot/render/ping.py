"""The one message that notifies anybody."""

from bot.casino.markup import countdown, mention
from bot.casino.table.frame import Frame
from bot.render.ids import Action
from bot.render.layout import Rows, button
from bot.text.language import language_for


def ping_message(frame: Frame, user_id: int, link: str) -> tuple[str, Rows]:
    assert frame.scene
    say = language_for(frame.locale)
    text = say(
        "{player}, it's your move. Time is up {when}. {link}",
        player=mention(user_id),
        when=countdown(frame.scene.pings[user_id].due_ms),
        link=link,
    )
    return text, Rows([button(say("Turn my pings off"), Action.PINGS, 0)])
