"""Read the command line and run one of the commands."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from game.blackjack import Blackjack
from game.cards.containers import CONTAINERS
from game.errors import PositionError
from game.money import CHIP
from game.rules import MAX_DECKS, MAX_SEATS
from game.strategy.counting import MAX_SPREAD, SPREAD
from game.strategy.simulator import STRATEGIES
from game.terminal import tools
from game.terminal.arguments import add_rule_flags, card, cards, money, one_of, rules_from, up_to
from game.terminal.play import play
from game.terminal.train import DRILLS, train, usual_file

MAX_ROUNDS = 10**10
OPENING = 1_000 * CHIP
_Parser = argparse.ArgumentParser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    words = [_lower_flag(word) for word in (sys.argv[1:] if argv is None else argv)]
    try:
        if words and words[0].lower() in _TOOLS:
            run = _TOOLS[name := words[0].lower()]
            return run(_Parser(prog=f"blackjack {name}", description=run.__doc__), words[1:])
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
    parser = _Parser(
        prog="blackjack",
        usage="blackjack [DECKS PLAYERS CONTAINER MONEY] [flags]",
        description="Play Blackjack alone, or with friends at one keyboard: "
        "blackjack 5 3 List 1000",
        epilog="other commands:\n"
        + "\n".join(f"  blackjack {name:<10}{run.__doc__}" for name, run in _TOOLS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    four = [
        add("shoe", metavar="DECKS", nargs="?", type=up_to(MAX_DECKS), help=f"1 to {MAX_DECKS}"),
        add("seats", metavar="PLAYERS", nargs="?", type=up_to(MAX_SEATS), help=f"1 to {MAX_SEATS}"),
        add("pile", metavar="CONTAINER", nargs="?", type=one_of(CONTAINERS), help="Array or List"),
        add("money", metavar="MONEY", nargs="?", type=money, help="each player's chips"),
    ]
    add("--shuffle-every-round", action="store_true")
    add("--seed", help="any text; the same seed deals the same cards")
    add_rule_flags(parser)
    args = parser.parse_intermixed_args(words)
    missing = [str(each.metavar) for each in four if getattr(args, each.dest) is None]
    if 0 < len(missing) < len(four):
        parser.error(f"the following arguments are required: {', '.join(missing)}")
    if args.shoe and args.decks:
        parser.error("give the number of decks once, as DECKS or as --decks")
    args.decks = args.decks or args.shoe
    rules = rules_from(args, parser)
    rules = replace(rules, seats=args.seats or 1, shuffle_every_round=args.shuffle_every_round)
    game = Blackjack(rules, CONTAINERS[args.pile or "Array"], seed=args.seed)
    play(game, args.money or OPENING)
    return 0


def _advise(parser: _Parser, words: list[str]) -> int:
    """Say what each move is worth."""
    add = parser.add_argument
    add("--hand", type=cards, required=True, help="your cards, such as 10,6 or A,7")
    add("--dealer", type=card, required=True, help="the dealer's upcard")
    add("--seen", type=cards, default=[], help="other cards seen since the shuffle")
    add("--json", action="store_true", help="print JSON")
    add_rule_flags(parser)
    args = parser.parse_args(words)
    try:
        tools.advise(rules_from(args, parser), args.hand, args.dealer, args.seen, args.json)
    except PositionError as error:
        parser.error(str(error))
    return 0


def _chart(parser: _Parser, words: list[str]) -> int:
    """Print the basic strategy chart."""
    add_rule_flags(parser)
    tools.chart(rules_from(parser.parse_args(words), parser))
    return 0


def _edge(parser: _Parser, words: list[str]) -> int:
    """Work out the house edge exactly."""
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_rule_flags(parser)
    args = parser.parse_args(words)
    tools.edge(rules_from(args, parser), args.json)
    return 0


def _simulate(parser: _Parser, words: list[str]) -> int:
    """Measure a strategy over many rounds."""
    add = parser.add_argument
    add("--strategy", type=one_of(STRATEGIES), default="basic", help=", ".join(STRATEGIES))
    add("--spread", type=_spread, help=f"for hilo: bet 1 to this many chips; default: {SPREAD}")
    add("--rounds", type=up_to(MAX_ROUNDS), default=1_000_000, help="default: %(default)s")
    add("--container", type=one_of(CONTAINERS), default="Array", help="Array or List")
    add("--shuffle-every-round", action="store_true")
    add("--seed", help="any text; the same seed gives the same result")
    add("--json", action="store_true", help="print JSON")
    add_rule_flags(parser)
    args = parser.parse_args(words)
    if args.spread and args.strategy != "hilo":
        parser.error("--spread sizes a counter's bets; add --strategy hilo")
    rules = replace(rules_from(args, parser), shuffle_every_round=args.shuffle_every_round)
    container = CONTAINERS[args.container]
    tools.simulate(rules, container, args.strategy, args.spread, args.rounds, args.seed, args.json)
    return 0


def _spread(text: str) -> int:
    """Counters write a spread of 8 as `1-8` or `1:8`."""
    return up_to(MAX_SPREAD)(re.sub("^1[-:]", "", text))


def _train(parser: _Parser, words: list[str]) -> int:
    """Practise the best moves, or the Hi-Lo count."""
    add = parser.add_argument
    add("drill", metavar="DRILL", nargs="?", type=one_of(DRILLS), help="moves (default) or count")
    add("--questions", type=up_to(MAX_ROUNDS), help="stop after this many")
    add("--progress", metavar="FILE", type=Path, help="keep progress here")
    add("--seed", help="any text; the same seed and progress give the same questions")
    add_rule_flags(parser)
    args = parser.parse_args(words)
    rules, file = rules_from(args, parser), args.progress or usual_file()
    return train(args.drill or "moves", rules, file, args.questions, Random(args.seed))


def _verify(parser: _Parser, words: list[str]) -> int:
    """Check a shuffle proof from /blackjack verify."""
    parser.add_argument("file", metavar="FILE", type=Path)
    return tools.verify(parser.parse_args(words).file)


_TOOLS = {
    "advise": _advise,
    "chart": _chart,
    "edge": _edge,
    "simulate": _simulate,
    "train": _train,
    "verify": _verify,
}
