"""Read the values and the rule flags that the commands share."""

import argparse
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from game.amounts import parse_amount
from game.errors import BetError
from game.house_rules import HOUSE_RULES, Choice, HouseRule, varied
from game.money import CHIP, MAX_OPENING, format_chips
from game.rules import MAX_DECKS, PRESETS, Rules

_CARD_VALUES = {"a": 1, "1": 1, "11": 1, "t": 10, "j": 10, "q": 10, "k": 10} | {
    str(value): value for value in range(2, 11)
}


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("rules").add_argument
    add("--rules", type=one_of(PRESETS), default="Classic", help=_listed(PRESETS).lower())
    add("--decks", type=up_to(MAX_DECKS), help=f"1 to {MAX_DECKS}; default: {Rules().decks}")
    for rule in HOUSE_RULES:
        if rule.flag:
            add(
                rule.flag,
                dest=rule.field,
                type=_value_of(rule),
                metavar="|".join(str(choice.value) for choice in rule.choices),
                default=argparse.SUPPRESS,
                help=str(rule.description).lower(),
            )
        for choice in rule.choices:
            if choice.flag:
                add(
                    choice.flag,
                    dest=rule.field,
                    action="store_const",
                    const=choice.value,
                    default=argparse.SUPPRESS,
                    help=str(choice.summary or f"{rule.description}: {choice.label}").lower(),
                )


def rules_from(args: argparse.Namespace, parser: argparse.ArgumentParser) -> Rules:
    """A flag that the preset has no use for is refused, unless it only takes something away."""
    preset = PRESETS[args.rules]
    for rule in HOUSE_RULES:
        if (value := vars(args).get(rule.field)) and not rule.applies(preset):
            flag = rule.flag or next(each.flag for each in rule.choices if each.value == value)
            others = [name.lower() for name, rules in PRESETS.items() if rule.applies(rules)]
            parser.error(
                f"{flag} does not apply to {preset.name} rules; add --rules {_listed(others)}"
            )
    return varied(replace(preset, decks=args.decks or preset.decks), vars(args))


def _value_of(rule: HouseRule) -> Callable[[str], object]:
    choices: dict[str, Choice] = {str(choice.value): choice for choice in rule.choices}
    return lambda text: choices[one_of(choices)(text)].value


def _listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} or {last}" if first else last


def up_to(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch(r"\d{1,12}|\d{1,3}([,_]\d{3}){1,3}", text):
            number = int(text.replace(",", ""))
            if 1 <= number <= most:
                return number
        raise argparse.ArgumentTypeError(
            f"use a whole number from 1 to {most:,}, not {text[:20]!r}"
        )

    return read


def one_of(names: Iterable[str]) -> Callable[[str], str]:
    known = {name.lower(): name for name in names}

    def read(text: str) -> str:
        if text.lower() not in known:
            raise argparse.ArgumentTypeError(f"use {_listed(known.values())}, not {text[:20]!r}")
        return known[text.lower()]

    return read


def money(text: str) -> int:
    try:
        amount = parse_amount(text)
    except BetError:
        amount = 0
    if not CHIP <= amount <= MAX_OPENING:
        raise argparse.ArgumentTypeError(
            f"use whole chips from 1 to {format_chips(MAX_OPENING)}, not {text[:20]!r}"
        )
    return amount


def card(text: str) -> int:
    rank = re.sub("(?<=.)[shdc♠♥♦♣]$", "", text.strip().lower())
    if rank not in _CARD_VALUES:
        raise argparse.ArgumentTypeError(f"{text[:20]!r} is not a card; use A, 2 to 10, J, Q or K")
    return _CARD_VALUES[rank]


def cards(text: str) -> list[int]:
    return [card(word) for word in text.replace(",", " ").split()]
