"""Sentences that keep their values apart until they are shown, so that they can be translated.

Babel extracts the literal text given to `phrase` and `plural`. `str()` gives the English.
"""

from collections.abc import Mapping
from typing import NamedTuple

from game.money import CHIP, format_chips


class Chips(NamedTuple):
    """An amount in hundredths, to be written as its reader writes numbers."""

    amount: int
    signed: bool = False

    def __str__(self) -> str:
        return format_chips(self.amount, signed=self.signed)


class Phrase(NamedTuple):
    text: str
    values: Mapping[str, object]
    plural_text: str | None = None
    number: int = 1  # which chooses between the plural forms

    def __str__(self) -> str:
        text = self.plural_text if self.plural_text and self.number != 1 else self.text
        return text.format_map(
            {name: f"{v:,}" if isinstance(v, int) else str(v) for name, v in self.values.items()}
        )


def phrase(text: str, /, **values: object) -> Phrase:
    return Phrase(text, values)


def plural(one: str, many: str, count: int | Chips, /, **values: object) -> Phrase:
    """Choose a form by `count`, which the text may show as `{count}`."""
    if isinstance(count, Chips):
        # gettext counts in whole numbers; a fraction takes the form that two does.
        number = 2 if count.amount % CHIP else abs(count.amount) // CHIP
    else:
        number = count
    return Phrase(one, {"count": count, **values}, many, number)


def joined(*sentences: Phrase, between: str = " ") -> Phrase:
    """Say one whole sentence after another."""
    values = {f"s{place}": sentence for place, sentence in enumerate(sentences)}
    return Phrase(between.join(f"{{{name}}}" for name in values), values)
