"""The rules that a table may vary on top of its preset.

Each is declared here once. Its place in Discord, server setting, terminal flag and words follow.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from game.errors import NewerStateError
from game.rules import MAX_HANDS, DoubleOn, Payout, Rules
from game.words import Phrase, phrase, plural


@dataclass(frozen=True, slots=True)
class Choice:
    value: object  # of the field
    label: Phrase  # a slash option's value is its English, so it never changes
    summary: Phrase | None  # None if it goes without saying
    help: Phrase | None
    flag: str | None = None  # in the terminal, unless its rule has one that takes a value


@dataclass(frozen=True, slots=True)
class HouseRule:
    field: str  # of `Rules`
    option: str  # in Discord
    description: Phrase
    choices: tuple[Choice, ...]
    in_form: bool = False  # chosen in the house rules form, and not by a slash option
    applies: Callable[[Rules], bool] = lambda rules: True  # whether there is anything to vary
    flag: str | None = None  # in the terminal, followed by a choice's value

    def in_force(self, rules: Rules) -> Choice:
        return next(each for each in self.choices if each.value == getattr(rules, self.field))

    def named(self, label: str) -> Choice:
        return next(each for each in self.choices if each.label.text == label)


def _double_from(least: int, value: DoubleOn) -> Choice:
    return Choice(
        value,
        phrase("{least} to 11", least=least),
        phrase("double on {least} to 11", least=least),
        phrase(
            "Double: on two cards that total {least} to 11, double the bet and take exactly one "
            "more.",
            least=least,
        ),
    )


def _split_to(most: int) -> Choice:
    return Choice(
        most,
        plural("{count} hand", "{count} hands", most),
        None if most == MAX_HANDS else phrase("split to {most} hands", most=most),
        phrase(
            "Split: play two cards of equal value as two hands, each with its own bet, up to "
            "{most} hands. Split aces get one card each, and 21 after a split is no blackjack.",
            most=most,
        ),
    )


_YES, _NO = phrase("Yes"), phrase("No")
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
    HouseRule(
        "blackjack_pays",
        "blackjack_pays",
        phrase("What a blackjack pays"),
        tuple(
            Choice(
                payout,
                Phrase(payout.value, {}),
                None,  # `explain.payout` says it, for every table
                phrase(
                    "A 21 on your first two cards is a blackjack and pays {odds}.",
                    odds=payout.value,
                ),
            )
            for payout in Payout
        ),
        in_form=True,
        applies=lambda rules: rules.blackjacks,
        flag="--blackjack-pays",
    ),
    HouseRule(
        "hole_card",
        "hole_card",
        phrase("Hole card"),
        (
            Choice(True, _YES, None, None, flag="--hole-card"),
            Choice(
                False,
                _NO,
                phrase("no hole card"),
                phrase("The dealer takes a second card only after everyone has played."),
                flag="--no-hole-card",
            ),
        ),
        in_form=True,
    ),
    HouseRule(
        "double_on",
        "double_on",
        phrase("Which hands may double"),
        (
            Choice(
                DoubleOn.ANY,
                phrase("Any two cards"),
                None,
                phrase("Double: on any first two cards, double the bet and take exactly one more."),
            ),
            _double_from(9, DoubleOn.NINE_TO_ELEVEN),
            _double_from(10, DoubleOn.TEN_OR_ELEVEN),
        ),
        in_form=True,
        applies=lambda rules: rules.double,
        flag="--double-on",
    ),
    HouseRule(
        "max_hands",
        "max_hands",
        phrase("How many hands a split may make"),
        tuple(_split_to(most) for most in range(2, MAX_HANDS + 1)),
        in_form=True,
        applies=lambda rules: rules.max_hands > 1,
        flag="--max-hands",
    ),
    HouseRule(
        "double_after_split",
        "double_after_split",
        phrase("Double after a split"),
        (
            Choice(True, _YES, None, None, flag="--double-after-split"),
            Choice(
                False,
                _NO,
                phrase("no double after a split"),
                phrase("A hand that comes from a split can't double."),
                flag="--no-double-after-split",
            ),
        ),
        in_form=True,
        applies=lambda rules: rules.double and rules.max_hands > 1,
    ),
    HouseRule(
        "surrender",
        "surrender",
        phrase("Surrender"),
        (
            Choice(True, _YES, None, None, flag="--surrender"),  # its help depends on the hole card
            Choice(False, _NO, phrase("no surrender"), None, flag="--no-surrender"),
        ),
        in_form=True,
        applies=lambda rules: rules.blackjacks or rules.surrender,
    ),
]


def in_force(rules: Rules) -> list[Choice]:
    """The choice made for each house rule that applies."""
    return [rule.in_force(rules) for rule in HOUSE_RULES if rule.applies(rules)]


def summaries(rules: Rules) -> list[Phrase]:
    return [choice.summary for choice in in_force(rules) if choice.summary]


def varied(preset: Rules, chosen: Mapping[str, Any]) -> Rules:
    """Apply those of `chosen` that are house rules, by field.

    One that does not apply is passed over, so a server's 6:5 leaves its Classic tables alone.
    """
    changes = {}
    for rule in HOUSE_RULES:
        if rule.field in chosen and rule.applies(preset):
            changes[rule.field] = value = chosen[rule.field]
            if isinstance(value, str) and all(value != each.value for each in rule.choices):
                raise NewerStateError
    return replace(preset, **changes)
