"""Ask at the keyboard."""

import sys
from collections.abc import Collection

from game.rules import Move

_KEYS = {"h": Move.HIT, "s": Move.STAY, "d": Move.DOUBLE, "p": Move.SPLIT, "r": Move.SURRENDER}
MOVES = _KEYS | {move.value: move for move in Move} | {"stand": Move.STAY}
_LABELS = {
    Move.HIT: "(h)it",
    Move.STAY: "(s)tay",
    Move.DOUBLE: "(d)ouble",
    Move.SPLIT: "s(p)lit",
    Move.SURRENDER: "su(r)render",
}


class QuitError(Exception):
    """The user typed q, or the input ended."""


def ask(question: str) -> str:
    try:
        answer = input(question + " ")
    except EOFError:
        raise QuitError from None
    if not sys.stdin.isatty():
        print()  # nothing echoed the end of the line
    answer = answer.replace("\ufeff", "").strip().lower()
    if answer in ("q", "quit"):
        raise QuitError
    return answer


def move_keys(legal: Collection[Move]) -> str:
    return ", ".join(label for move, label in _LABELS.items() if move in legal)
