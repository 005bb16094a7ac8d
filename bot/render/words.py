"""Small pieces of wording that several messages share."""

from collections.abc import Iterable, Mapping

from bot.casino.markup import mention
from bot.text.language import Language
from game import Card, Outcome
from game.words import Phrase, phrase, plural

_AS_TEXT = "\ufe0e"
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
    # As emoji, spades and clubs are black on a dark ground. Inline code stops Discord from making
    # them so, and the selector stops the font.
    return "`" + " ".join([f"{card}{_AS_TEXT}" for card in held] + ["??"] * hole) + "`"


def duration(seconds: int) -> Phrase:
    if seconds % 60:
        return plural("{count} second", "{count} seconds", seconds)
    return plural("{count} minute", "{count} minutes", seconds // 60)


def by_player(say: Language, amounts: Mapping[int, int], *, signed: bool = False) -> str:
    return " · ".join(
        f"{mention(user_id)}\xa0{say.chips(amount, signed=signed)}"
        for user_id, amount in amounts.items()
    )


def labels(say: Language, parts: Iterable[Phrase]) -> str:
    return " · ".join(map(say, parts))
