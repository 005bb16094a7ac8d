"""A table for one. It has no channel and no clock, and is shown only in answers to its player."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.casino import access, hooks, settings
from bot.casino.economy import bankrolls, proofs, records, sharing
from bot.casino.hooks import on_forget
from bot.casino.place import Venue
from bot.casino.requests import RefusedError, Request
from bot.casino.table import betting, play, starting, state
from bot.casino.table.frame import Frame
from bot.casino.table.lifecycle import PLAY_SOLO
from bot.casino.table.loaded import LoadedTable, change_table, current_frame
from bot.casino.table.modes.solo import Solo
from bot.casino.table.plan import plan_solo
from bot.casino.table.quick_bets import quick_amounts
from bot.casino.table.status import Closed
from bot.casino.table.table import Table
from bot.ids import Action, Offer
from bot.store import deletions, tables
from bot.store.deletions import Deletion
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game import CHIP, BetError, Blackjack, Rules
from game.errors import SnapshotError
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


def _unseen(tx: Transaction, request: Request) -> Frame | None:
    """Return, once, a hand that was finished for this player while they were away."""
    latest = max(tables.solo_of(tx, request.place.guild_id, request.user_id), default=0)
    if (row := tables.get(tx, latest, lock=True)) and row.closed_ms is not None:
        with suppress(SnapshotError):
            table = state.load(row)
            if isinstance(table.mode, Solo) and table.mode.unseen:
                if access.objection_to_playing(tx, request):  # which they must hear first
                    return None
                frame, table.mode.unseen = play.refresh(tx, request, row.id), False
                state.dump(table, row)
                tables.save(tx, row)
                return frame
    return None


def _is_unfinished(frame: Frame | None) -> bool:
    return bool(frame and frame.scene and frame.scene.game.phase.in_round)


def purse(tx: Transaction, request: Request) -> Purse:
    rules, options = plan_solo(access.check_may_play(tx, request))
    scope, user_id = request.place.bank.scope, request.user_id
    wallet = bankrolls.wallet_or_opening(tx, scope, user_id, options.money, request.now_ms)
    money = wallet.balance
    if money < rules.min_bet:
        raise betting.too_poor_to_play(tx, request, wallet, rules)
    usual = records.last_bet(tx, request) or min(_FIRST_BET, whole_chips(money))
    usual = min(max(usual, rules.min_bet), rules.max_bet or max(usual, money))
    return Purse(money, rules, usual if usual <= money else quick_amounts(rules, money)[0] * CHIP)


def unfinished(tx: Transaction, request: Request) -> Frame | None:
    """Return a hand that is waiting for its player, or that ended without them."""
    own = _own(tx, request)
    if own is None:
        return _unseen(tx, request)
    return play.refresh(tx, request, own.table_id) if _is_unfinished(own) else None


def deal(tx: Transaction, request: Request, bet: str | None, lucky_word: str = "") -> Shown:
    """Deal for a typed amount, or else for the usual one. An unfinished hand comes back first."""
    own = _own(tx, request)
    if own and _is_unfinished(own):
        return play.refresh(tx, request, own.table_id), _UNFINISHED if bet else None
    if own is None and (unseen := _unseen(tx, request)):
        return unseen, phrase("This is how your last hand ended. No new bet was placed.")
    if bet:
        return _bet(tx, request, own, partial(betting.typed, text=bet, lucky_word=lucky_word))
    return _bet(tx, request, own, partial(betting.tap, chips=purse(tx, request).usual_bet // CHIP))


def deal_in_public(tx: Transaction, request: Request, bet: str | None) -> Shown:
    """Deal where the channel can watch, within the limits on sharing."""
    access.check_bot_can_post(request)
    if not access.check_may_play(tx, request).public_solo:
        raise RefusedError(
            phrase("Solo hands are private in this server."),
            Offer(phrase("Play solo"), Action.SOLO),
        )
    sharing.take_turn(tx, request)
    request = replace(request, in_public=True)
    if (own := _own(tx, request)) and _is_unfinished(own):
        play.press(tx, request, own.table_id, _make_public)
    return deal(tx, request, bet)


def _make_public(loaded: LoadedTable, request: Request) -> None:
    loaded.table.venue = Venue.PUBLIC_ANSWER


def note_posted(tx: Transaction, request: Request, table_id: int, message_id: int) -> None:
    """Make this the player's one public hand, and have the one before it deleted."""
    _take_down(tx, tables.solo_in_public(tx, request.user_id, request.place.guild_id))
    if row := tables.get(tx, table_id, lock=True):
        table = state.load(row)
        assert isinstance(table.mode, Solo)
        row.message_id, table.mode.watched_in = message_id, request.place.channel_id
        state.dump(table, row)
        tables.save(tx, row)


def _take_down(tx: Transaction, table_ids: list[int]) -> None:
    for row in filter(None, (tables.get(tx, each, lock=True) for each in sorted(table_ids))):
        with suppress(SnapshotError):
            if row.message_id and isinstance(mode := state.load(row).mode, Solo):
                deletions.add(tx, Deletion(row.message_id, 0, row.guild_id, mode.watched_in))
        row.message_id = None
        tables.save(tx, row)


@on_forget
@contextmanager
def _take_down_public_hands(tx: Transaction, request: Request) -> Iterator[None]:
    yield
    _take_down(tx, tables.solo_in_public(tx, request.user_id))


def again(
    tx: Transaction, request: Request, table_id: int, number: int, chips: int, *, all_in: bool
) -> Shown:
    """The button names the hand that it was drawn for, so a second tap cannot deal a second."""
    play.check_not_anothers(row := tables.get(tx, table_id, lock=False), request)
    if request.in_public and row is None:  # so nothing says any more whose hand it was
        raise RefusedError(phrase("That hand is over."), PLAY_SOLO)
    own = _own(tx, request)
    if own and (_is_unfinished(own) or next_hand(own) != (table_id, number)):
        stale = phrase("That was for an earlier round, so nothing changed.")
        return play.refresh(tx, request, own.table_id), stale
    bet = partial(betting.typed, text=str(chips)) if all_in else partial(betting.tap, chips=chips)
    return _bet(tx, request, own, bet)


def is_theirs(tx: Transaction, request: Request, table_id: int) -> bool:
    row = tables.get(tx, table_id, lock=False)
    return bool(row and row.is_solo and row.host_id == request.user_id)


def next_hand(own: Frame | None) -> tuple[int, int]:
    return (own.table_id, own.scene.game.rounds_dealt + 1) if own and own.scene else (0, 0)


def _bet(
    tx: Transaction, request: Request, own: Frame | None, bet: partial[Phrase | None]
) -> Shown:
    server = access.check_may_play(tx, request)
    rules, options = plan_solo(server)
    request = replace(request, in_public=request.in_public and server.public_solo)
    table_id, number = next_hand(own)
    if own and own.scene and (own.scene.game.rules, own.scene.options) != (rules, options):
        _close(tx, request, table_id)  # what a manager sets binds from the next hand
        own = None
    if own is None:
        table = Table(Blackjack(rules), options, request.user_id, request.place.bank, Solo())
        table.venue = Venue.PRIVATE_ANSWER
        row = TableRow(request.id, request.place.guild_id, request.id, host_id=request.user_id)
        row.locale = settings.public_locale(tx, request)
        starting.add(tx, request, table, row)

    def action(loaded: LoadedTable, request: Request) -> Phrase | None:
        if request.in_public:
            _make_public(loaded, request)
        loaded.table.look = hooks.look_for(tx, request)
        return bet(loaded, request, number=number if own else 1)

    try:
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
    except BetError as error:
        assert error.phrase
        raise RefusedError(
            error.phrase, Offer(phrase("Bet…"), Action.SOLO, style="primary")
        ) from None


def _close(tx: Transaction, request: Request, table_id: int) -> None:
    def close(loaded: LoadedTable) -> None:
        loaded.table.close(Closed.ENDED)

    if row := tables.get(tx, table_id, lock=True):
        change_table(tx, row, request.now_ms, close)


def reveal(tx: Transaction, request: Request, table_id: int) -> proofs.Revealed:
    """Retire the shoe, so that it can be proved now. One that has dealt nothing is left be."""
    play.check_not_anothers(tables.get(tx, table_id, lock=False), request)
    own = _own(tx, request)
    if own and own.scene and own.table_id == table_id:
        if _is_unfinished(own):
            raise RefusedError(phrase("Finish your hand first."))
        if not own.scene.game.shuffle_due:
            _close(tx, request, table_id)
    return proofs.of_table(tx, request, table_id)
