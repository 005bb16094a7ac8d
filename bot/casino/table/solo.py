"""A table for one. It has no channel and no clock, and is shown only in answers to its player."""

from functools import partial
from typing import NamedTuple

from bot.casino import access
from bot.casino.economy import bankrolls, records
from bot.casino.place import Venue
from bot.casino.requests import RefusedError, Request
from bot.casino.table import betting, play, starting
from bot.casino.table.frame import Frame
from bot.casino.table.loaded import LoadedTable, change_table, current_frame
from bot.casino.table.modes.solo import Solo
from bot.casino.table.plan import plan_solo
from bot.casino.table.status import Closed
from bot.casino.table.table import Table
from bot.ids import Action
from bot.store import tables
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game import CHIP, Blackjack, Rules
from game.money import whole_chips
from game.words import Phrase, phrase

_FIRST_BET = 10 * CHIP
_UNFINISHED = phrase("This hand was still waiting for you, so no new bet was placed.")

Shown = tuple[Frame, Phrase | None]


class Purse(NamedTuple):
    money: int
    rules: Rules
    usual_bet: int


def _own(tx: Transaction, request: Request) -> Frame | None:
    table_id = tables.open_solo(tx, request.place.guild_id, request.user_id)
    row = tables.get(tx, table_id, lock=True) if table_id else None
    frame = current_frame(tx, row, request.now_ms) if row else None
    return frame if frame and not frame.closed else None


def _is_unfinished(frame: Frame | None) -> bool:
    return bool(frame and frame.scene and frame.scene.game.phase.in_round)


def purse(tx: Transaction, request: Request) -> Purse:
    rules, options = plan_solo(access.check_may_play(tx, request))
    scope, user_id = request.place.bank.scope, request.user_id
    money = bankrolls.wallet_or_opening(tx, scope, user_id, options.money, request.now_ms).balance
    usual = records.last_bet(tx, request) or min(_FIRST_BET, whole_chips(money))
    return Purse(money, rules, min(max(usual, rules.min_bet), rules.max_bet or max(usual, money)))


def unfinished(tx: Transaction, request: Request) -> Frame | None:
    own = _own(tx, request)
    return own if _is_unfinished(own) else None


def deal(tx: Transaction, request: Request, bet: str | None, lucky_word: str = "") -> Shown:
    """Deal for a typed amount, or else for the usual one. An unfinished hand comes back first."""
    own = _own(tx, request)
    if own and _is_unfinished(own):
        return own, _UNFINISHED if bet else None
    if bet:
        return _bet(tx, request, own, partial(betting.typed, text=bet, lucky_word=lucky_word))
    return _bet(tx, request, own, partial(betting.tap, chips=purse(tx, request).usual_bet // CHIP))


def again(
    tx: Transaction, request: Request, table_id: int, number: int, chips: int, *, all_in: bool
) -> Shown:
    """The button names the hand that it was drawn for, so a second tap cannot deal a second."""
    own = _own(tx, request)
    if own and (_is_unfinished(own) or next_hand(own) != (table_id, number)):
        return own, phrase("That was for an earlier round, so nothing changed.")
    bet = partial(betting.typed, text=str(chips)) if all_in else partial(betting.tap, chips=chips)
    return _bet(tx, request, own, bet)


def next_hand(own: Frame | None) -> tuple[int, int]:
    return (own.table_id, own.scene.game.rounds_dealt + 1) if own and own.scene else (0, 0)


def _bet(
    tx: Transaction, request: Request, own: Frame | None, bet: partial[Phrase | None]
) -> Shown:
    rules, options = plan_solo(access.check_may_play(tx, request))
    table_id, number = next_hand(own)
    if own and own.scene and (own.scene.game.rules, own.scene.options) != (rules, options):
        _close(tx, request, table_id)  # what a manager sets binds from the next hand
        own = None
    if own is None:
        table = Table(Blackjack(rules), options, request.user_id, request.place.bank, Solo())
        table.venue = Venue.PRIVATE_ANSWER
        row = TableRow(request.id, request.place.guild_id, request.id, host_id=request.user_id)
        starting.add(tx, request, table, row)
    try:
        action = partial(bet, number=number if own else 1)
        return play.press(tx, request, table_id if own else request.id, action)
    except RefusedError as refusal:
        # The refusal undoes a new table, so what it offers must name the one that stands.
        offers = [
            each._replace(numbers=(table_id, number, each.numbers[-1]))
            if each.action == Action.SOLO_ALL_IN
            else each
            for each in refusal.offers
        ]
        raise RefusedError(refusal.why, *offers) from None


def _close(tx: Transaction, request: Request, table_id: int) -> None:
    def close(loaded: LoadedTable) -> None:
        loaded.table.close(Closed.ENDED)

    if row := tables.get(tx, table_id, lock=True):
        change_table(tx, row, request.now_ms, close)


def reveal(tx: Transaction, request: Request, table_id: int) -> records.Revealed:
    """Retire the shoe, so that it can be proved now."""
    own = _own(tx, request)
    if own and own.table_id == table_id:
        if _is_unfinished(own):
            raise RefusedError(phrase("Finish your hand first."))
        _close(tx, request, table_id)
    return records.newest_proof(tx, request, [table_id])
