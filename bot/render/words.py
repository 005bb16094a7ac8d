"""Small pieces of wording that several messages share."""

from collections.abc import Iterable

from bot.text.language import Language
from game import Card, Outcome
from game.words import Phrase, phrase, plural

OUTCOMES = {
    Outcome.BLACKJACK: phrase("Win"),  # the hand's total already says why
    Outcome.WIN: phrase("Win"),
    Outcome.PUSH: phrase("Push"),
    Outcome.LOSE: phrase("Lose"),
    Outcome.BUST: phrase("Bust"),
    Outcome.SURRENDER: phrase("Surrender"),
}


CONTAINERS = {"Array": phrase("Array"), "List": phrase("List")}


def cards(held: Iterable[Card], *, hole: bool = False) -> str:
    # Outside inline code a suit turns into a dark emoji on a dark ground.
    return f"`{' '.join(map(str, held))}{' ??' * hole}`"


def duration(seconds: int) -> Phrase:
    if seconds % 60:
        return plural("{count} second", "{count} seconds", seconds)
    return plural("{count} minute", "{count} minutes", seconds // 60)


def labels(say: Language, parts: Iterable[Phrase]) -> str:
    return " · ".join(map(say, parts))
