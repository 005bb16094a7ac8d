"""Read the command line and run one of the commands."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from game.amounts import parse_amount
from game.blackjack import Blackjack
from game.cards.containers import CONTAINERS
from game.errors import BetError, PositionError
from game.house_rules import HOUSE_RULES, varied
from game.money import CHIP, MAX_OPENING, format_chips
from game.rules import MAX_DECKS, MAX_SEATS, PRESETS, Rules
from game.terminal import tools
from game.terminal.play import play

MAX_ROUNDS = 10**10
_TOOLS = {
    "advise": "say what each move is worth",
    "chart": "print the basic strategy chart",
    "simulate": "measure a strategy over many rounds",
    "verify": "check a shuffle proof from /blackjack verify",
}
_CARD_VALUES = {"a": 1, "1": 1, "11": 1, "t": 10, "j": 10, "q": 10, "k": 10} | {
    str(value): value for value in range(2, 11)
}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    words = [_lower_flag(word) for word in (sys.argv[1:] if argv is None else argv)]
    try:
        if words and words[0].lower() in _TOOLS:
            return _run_tool(words[0].lower(), words[1:])
        return _run_game(words)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _lower_flag(word: str) -> str:
    flag, equals, value = word.partition("=")
    return flag.lower() + equals + value if word.startswith("-") else word


def _run_game(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="blackjack",
        description="Play Blackjack with friends at one keyboard: blackjack 5 3 List 1000",
        epilog="other commands:\n"
        + "\n".join(f"  blackjack {name:<10}{what}" for name, what in _TOOLS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("decks", metavar="DECKS", type=_up_to(MAX_DECKS), help=f"1 to {MAX_DECKS}")
    parser.add_argument(
        "seats", metavar="PLAYERS", type=_up_to(MAX_SEATS), help=f"1 to {MAX_SEATS}"
    )
    parser.add_argument(
        "container", metavar="CONTAINER", type=_one_of(CONTAINERS), help="Array or List"
    )
    parser.add_argument("money", metavar="MONEY", type=_money, help="each player's chips")
    _add_rule_flags(parser)
    parser.add_argument("--shuffle-every-round", action="store_true")
    args = parser.parse_args(words)
    rules = replace(_rules(args), seats=args.seats, shuffle_every_round=args.shuffle_every_round)
    play(Blackjack(rules, CONTAINERS[args.container]), args.money)
    return 0


def _run_tool(name: str, words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog=f"blackjack {name}", description=_TOOLS[name])
    add = parser.add_argument
    if name == "verify":
        add("file", metavar="FILE", type=Path)
        return tools.verify(parser.parse_args(words).file)

    _add_rule_flags(parser)
    add("--decks", type=_up_to(MAX_DECKS), default=Rules().decks, help="default: %(default)s")
    if name == "chart":
        tools.chart(_rules(parser.parse_args(words)))
        return 0

    add("--json", action="store_true", help="print JSON")
    if name == "advise":
        add("--hand", type=_cards, required=True, help="your cards, such as 10,6 or A,7")
        add("--dealer", type=_card, required=True, help="the dealer's upcard")
        add("--seen", type=_cards, default=[], help="other cards seen since the shuffle")
        args = parser.parse_args(words)
        try:
            tools.advise(_rules(args), args.hand, args.dealer, args.seen, as_json=args.json)
        except PositionError as error:
            parser.error(str(error))
        return 0

    add("--strategy", type=_one_of(["basic", "dealer"]), default="basic", help="basic or dealer")
    add("--rounds", type=_up_to(MAX_ROUNDS), default=1_000_000, help="default: %(default)s")
    add("--container", type=_one_of(CONTAINERS), default="Array", help="Array or List")
    add("--seed", help="any text; the same seed gives the same result")
    args = parser.parse_args(words)
    container = CONTAINERS[args.container]
    tools.simulate(_rules(args), container, args.strategy, args.rounds, args.seed, args.json)
    return 0


def _add_rule_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", type=_one_of(PRESETS), default="Classic", help="classic or vegas"
    )
    for rule in HOUSE_RULES:
        for choice in rule.choices:
            if choice.flag:
                parser.add_argument(
                    choice.flag,
                    dest=rule.field,
                    action="store_const",
                    const=choice.value,
                    default=argparse.SUPPRESS,
                    help=str(choice.summary),
                )


def _rules(args: argparse.Namespace) -> Rules:
    return varied(replace(PRESETS[args.rules], decks=args.decks), vars(args))


def _up_to(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch(r"\d{1,12}|\d{1,3}([,_]\d{3}){1,3}", text):
            number = int(text.replace(",", ""))
            if 1 <= number <= most:
                return number
        raise argparse.ArgumentTypeError(
            f"use a whole number from 1 to {most:,}, not {text[:20]!r}"
        )

    return read


def _one_of(names: Iterable[str]) -> Callable[[str], str]:
    known = {name.lower(): name for name in names}

    def read(text: str) -> str:
        if text.lower() not in known:
            choices = " or ".join(known.values())
            raise argparse.ArgumentTypeError(f"use {choices}, not {text[:20]!r}")
        return known[text.lower()]

    return read


def _money(text: str) -> int:
    try:
        amount = parse_amount(text)
    except BetError:
        amount = 0
    if not CHIP <= amount <= MAX_OPENING:
        raise argparse.ArgumentTypeError(
            f"use whole chips from 1 to {format_chips(MAX_OPENING)}, not {text[:20]!r}"
        )
    return amount


def _card(text: str) -> int:
    rank = re.sub("(?<=.)[shdc♠♥♦♣]$", "", text.strip().lower())
    if rank not in _CARD_VALUES:
        raise argparse.ArgumentTypeError(f"{text[:20]!r} is not a card; use A, 2 to 10, J, Q or K")
    return _CARD_VALUES[rank]


def _cards(text: str) -> list[int]:
    return [_card(word) for word in text.replace(",", " ").split()]
