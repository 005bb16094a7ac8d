"""A ping, and a player's choice about them."""

from bot.casino.markup import countdown, mention
from bot.casino.table.guest import Turn
from bot.features.pings.rules import Choice
from bot.ids import Action, Offer
from bot.render.layout import Rows, button
from bot.text.language import Language
from game.words import Phrase, phrase


def ping_message(say: Language, user_id: int, turn: Turn, link: str) -> tuple[str, Rows]:
    text = say(
        "{player}, it's your move. Time is up {when}. {link}",
        player=mention(user_id),
        when=countdown(turn.due_ms),
        link=link,
    )
    return text, Rows([button(say("Turn my pings off"), Action.PINGS, 0)])


def choice(chosen: Choice) -> tuple[Phrase, Offer]:
    """Say where a player's pings stand, and offer the opposite."""
    if not chosen.wanted:
        turn_on = Offer(phrase("Turn my pings on"), Action.PINGS, (1,))
        return phrase("I won't ping you, in any server."), turn_on
    turn_off = Offer(phrase("Turn my pings off"), Action.PINGS, (0,))
    if chosen.allowed:
        when = phrase(
            "I'll ping you when others are waiting for your move, or invite you to a duel."
        )
        return when, turn_off
    return phrase("Your pings are on, but this server has turned them off for everyone."), turn_off
