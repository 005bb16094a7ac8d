"""Refuse the second half of a double tap, where the first has put another button under it."""

from collections.abc import Sequence
from enum import StrEnum

from bot.casino.requests import RefusedError, Request
from bot.casino.table.guest import Tap
from bot.casino.table.table import Table
from game import Move
from game.words import phrase

DOUBLE_TAP_MS = 1_000


class Under(StrEnum):
    """What was under the finger. Buttons that can take each other's place share a name."""

    HIT = "hit"
    STAY = "stay"
    THIRD_MOVE = "third move"  # the others shift along as each becomes legal or not
    LATER_MOVE = "later move"
    INSURANCE = "insurance"  # whose two buttons cover all the moves
    STAKE = "bet"

    @staticmethod
    def of(move: Move, legal: Sequence[Move]) -> "Under":
        if move in (Move.HIT, Move.STAY):
            return Under(move)
        others = [each for each in legal if each not in (Move.HIT, Move.STAY)]
        return Under.THIRD_MOVE if others[:1] == [move] else Under.LATER_MOVE


def note(table: Table, request: Request, under: Under, spot: list[int]) -> None:
    """Count a tap, unless the last one has only just moved play on from another `spot`."""
    guest = table.guests[request.user_id]
    if guest.tap and guest.tap.spot != spot:
        check_none_just_now(table, request, under)
        if under is not Under.STAKE:
            check_none_just_now(table, request, Under.INSURANCE)
    guest.tap = Tap(under, spot, request.now_ms)


def check_none_just_now(table: Table, request: Request, *under: Under) -> None:
    last = guest.tap if (guest := table.guests.get(request.user_id)) else None
    if last and last.button in under and 0 <= request.now_ms - last.at_ms < DOUBLE_TAP_MS:
        raise RefusedError(
            phrase(
                "That looked like a double tap, so it changed nothing. Tap again if you meant it."
            )
        )
