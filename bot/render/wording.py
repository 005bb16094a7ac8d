"""Small pieces of wording that several messages share."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from bot.casino.markup import mention
from bot.text.language import Language
from game import Card, Outcome
from game.words import Chips, Phrase, phrase, plural

_MARKUP = re.compile(r"[\\*_~`|<>#:/\[\]]")
_AS_TEXT = "\ufe0e"
OUTCOMES = {
    Outcome.BLACKJACK: phrase("Win"),  # the hand's total already says why
    Outcome.WIN: phrase("Win"),
    Outcome.PUSH: phrase("Push"),
    Outcome.LOSE: phrase("Lose"),
    Outcome.BUST: phrase("Bust"),
    Outcome.SURRENDER: phrase("Surrender"),
}


UNKNOWN_BUTTON = phrase("I don't know that button. `/blackjack table` shows the table.")


def cards(held: Iterable[Card], *, hole: bool = False) -> str:
    # As emoji, spades and clubs are black on a dark ground. Inline code stops Discord from making
    # them so, and the selector stops the font.
    return "`" + " ".join([f"{card}{_AS_TEXT}" for card in held] + (["??"] if hole else [])) + "`"


def name(shown: str, user_id: int) -> str:
    """Write a name so that it is no markup, link or mention, and cannot turn its line around."""
    kept = "".join(c for c in shown if c.isprintable() or c == "\u200d").strip()
    text = _MARKUP.sub(r"\\\g<0>", kept).replace("@", "@\u200b")
    return isolated(text, shown) if text else mention(user_id)


def isolated(text: str, name: str) -> str:
    """Keep text that will show as a right-to-left name from turning its line around."""
    backwards = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"\u2068{text}\u2069" if backwards else text


def quoted(text: str) -> str:
    """Inside inline code nothing is markup, so long as nothing can end it."""
    return "`" + "".join(c if c.isprintable() and c not in "`\\" else "�" for c in text) + "`"


def chips(amount: int) -> Phrase:
    return plural("{count} chip", "{count} chips", Chips(amount))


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
