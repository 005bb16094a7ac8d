"""The rules that a table may vary on top of its preset.

Each is declared here once. Its slash option, server setting, terminal flag and words follow.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from game.rules import Rules
from game.words import Phrase, phrase


@dataclass(frozen=True, slots=True)
class Choice:
    value: object  # of the field
    label: Phrase  # its English is also the slash option's value, so it never changes
    summary: Phrase | None  # None if it goes without saying
    help: Phrase
    flag: str | None = None  # in the terminal; the usual choice needs none


@dataclass(frozen=True, slots=True)
class HouseRule:
    field: str  # of `Rules`
    option: str  # in Discord
    description: Phrase
    choices: tuple[Choice, ...]

    def in_force(self, rules: Rules) -> Choice:
        return next(each for each in self.choices if each.value == getattr(rules, self.field))

    def named(self, label: str) -> Choice:
        return next(each for each in self.choices if each.label.text == label)


HOUSE_RULES = [
    HouseRule(
        "hit_soft_17",
        "soft17",
        phrase("What the dealer does on a soft 17 (usually Stay)"),
        (
            Choice(
                False,
                phrase("Stay"),
                phrase("dealer stays on soft 17"),
                phrase("The dealer plays last, hits until 17 or more, and stays on a soft 17."),
            ),
            Choice(
                True,
                phrase("Hit"),
                phrase("dealer hits soft 17"),
                phrase("The dealer plays last, hits until 17 or more, and hits a soft 17."),
                flag="--hit-soft-17",
            ),
        ),
    ),
    HouseRule(
        "together",
        "pace",
        phrase("Play one after another (usually), or everyone at once against one clock"),
        (
            Choice(False, phrase("In turn"), None, phrase("Players take turns, in seat order.")),
            Choice(
                True,
                phrase("Together"),
                phrase("everyone plays at once"),
                phrase("Everyone plays at once. Cards leave the shoe in the order of the clicks."),
            ),
        ),
    ),
]


def summaries(rules: Rules) -> list[Phrase]:
    return [summary for rule in HOUSE_RULES if (summary := rule.in_force(rules).summary)]


def varied(preset: Rules, chosen: Mapping[str, Any]) -> Rules:
    """Apply those of `chosen` that are house rules, by field."""
    fields = (rule.field for rule in HOUSE_RULES)
    return replace(preset, **{name: chosen[name] for name in fields if name in chosen})
