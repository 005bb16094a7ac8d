"""Reach a table from one of its buttons, and play a hand. A move names its decision."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bot.casino.markup import mention
from bot.casino.place import Venue
from bot.casino.requests import RefusedError, Request
from bot.casino.table import state, taps
from bot.casino.table.frame import Frame
from bot.casino.table.lifecycle import OPEN_A_TABLE, PLAY_SOLO, may_end_any, table_here
from bot.casino.table.loaded import LoadedTable, change_table
from bot.casino.table.scene import Scene
from bot.casino.table.table import Table
from bot.ids import Action, Offer
from bot.store import deletions, tables
from bot.store.deletions import Deletion
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game import Move, Rules
from game.errors import SnapshotError
from game.view import Position
from game.words import Phrase, phrase

T = TypeVar("T")
Step = Callable[[LoadedTable, Request], Phrase | None]  # returns anything to say privately


class Question(NamedTuple):
    position: Position
    rules: Rules
    bet: int


def press(
    tx: Transaction, request: Request, table_id: int, action: Step
) -> tuple[Frame, Phrase | None]:
    aside = None

    def act(loaded: LoadedTable) -> None:
        nonlocal aside
        loaded.table.can_attach = request.can_attach or loaded.table.venue.is_an_answer
        _show_where_tapped(loaded.table, request)
        loaded.table.mode.check_takes_part(loaded.table, request.user_id)
        aside = action(loaded, request)
        if guest := loaded.table.guests.get(request.user_id):
            guest.name, guest.handle = request.name, request.handle

    row = _open_row(tx, request, table_id, lock=True)
    return change_table(tx, row, request.now_ms, act, request.user_id), aside


def _show_where_tapped(table: Table, request: Request) -> None:
    """Keep a hand public only for taps in public. No old button may make a private one so."""
    if table.venue.is_an_answer and not request.in_public:
        table.venue = Venue.PRIVATE_ANSWER


def refresh(tx: Transaction, request: Request, table_id: int) -> Frame:
    """Return the table as it is, even if closed, to be shown in the message that was clicked."""
    loaded = _load(tx, request, _row(tx, request, table_id, lock=True), lock=True)
    _show_where_tapped(loaded.table, request)
    return loaded.frame()


def look(
    tx: Transaction, request: Request, table_id: int, query: Callable[[LoadedTable, Request], T]
) -> T:
    loaded = _load(tx, request, _open_row(tx, request, table_id, lock=False), lock=False)
    loaded.table.mode.check_takes_part(loaded.table, request.user_id)
    return query(loaded, request)


class Seen(NamedTuple):
    scene: Scene
    is_closed: bool
    has_a_place: bool  # which the reader could give up
    may_end: bool


def see(tx: Transaction, request: Request, table_id: int) -> Seen:
    loaded = _load(tx, request, _row(tx, request, table_id, lock=False), lock=False)
    table = loaded.table
    has_the_say = table.starter_id == request.user_id or may_end_any(tx, request)
    may_end = has_the_say and bool(table.starter_id) and not table.is_ending
    return Seen(loaded.scene(), bool(table.closed), table.has_a_place(request.user_id), may_end)


def check_not_anothers(row: TableRow | None, request: Request) -> None:
    if row and row.is_solo and row.host_id != request.user_id:
        raise RefusedError(
            phrase("That hand is someone else's. You can have one of your own."), PLAY_SOLO
        )


def _row(tx: Transaction, request: Request, table_id: int, *, lock: bool) -> TableRow:
    """Find the table that a button names, if the tap comes from where that table is shown."""
    row = tables.get(tx, table_id, lock=lock)
    check_not_anothers(row, request)
    if row is None or not (row.is_solo or row.channel_id == request.place.channel_id):
        raise _closed(request)
    if not row.is_solo and row.closed_ms is None:
        # A newer message than we know of was posted just before a crash.
        if lock and request.message_id and 0 < (row.message_id or 0) < request.message_id:
            deletions.add(tx, Deletion.of(row, row.message_id or 0))
        row.message_id = max(request.message_id or 0, row.message_id or 0) or None
    return row


def _closed(request: Request) -> RefusedError:
    if request.place.personal:
        return RefusedError(phrase("That hand is over."), PLAY_SOLO)
    return RefusedError(phrase("This table has closed."), OPEN_A_TABLE, PLAY_SOLO)


def _open_row(tx: Transaction, request: Request, table_id: int, *, lock: bool) -> TableRow:
    row = _row(tx, request, table_id, lock=lock)
    if row.closed_ms is not None and row.is_solo:
        history = Offer(phrase("History"), Action.MY_ROUNDS)
        raise RefusedError(phrase("That hand is over."), PLAY_SOLO, history)
    if row.closed_ms is not None:
        raise _closed(request)
    return row


def _load(tx: Transaction, request: Request, row: TableRow, *, lock: bool) -> LoadedTable:
    try:
        return LoadedTable(tx, row, request.now_ms, request.user_id, lock=lock)
    except SnapshotError:
        if row.closed_ms is not None:  # and erased along with a player's data
            raise _closed(request) from None
        raise RefusedError(
            phrase("This table can't be read. `/blackjack end` returns its stakes.")
        ) from None


def _check_deciding(loaded: LoadedTable, request: Request, decision: int) -> None:
    table, game, user_id = loaded.table, loaded.game, request.user_id
    if not game.phase.in_round:
        raise RefusedError(phrase("That round is over."))
    if not any(player.id == user_id and player.hands for player in game.players):
        raise RefusedError(_watching(loaded, user_id))
    if not game.is_seated(user_id):
        raise RefusedError(phrase("You have left the table, so your hand stays as it is."))
    asked_at = table.questions.get(user_id)
    if game.turn and asked_at is None and game.rules.together:
        raise RefusedError(phrase("You have played your hand. We're waiting for the others."))
    if game.turn and asked_at is None:
        raise RefusedError(
            phrase("It's not your turn: {player} is playing.", player=mention(game.turn.id))
        )
    # Where others play at the same time, only your own move makes your click stale.
    if not (asked_at or game.decision) <= decision <= game.decision:
        raise RefusedError(
            phrase("The hand had moved on before that click, so it changed nothing.")
        )
    if asked_at is None and not table.guests[user_id].decisions:
        raise RefusedError(phrase("Insurance costs half your bet, and you can't afford it."))
    if asked_at is None:
        raise RefusedError(
            phrase("Your insurance is settled. We're waiting for the others to answer.")
        )


def _watching(loaded: LoadedTable, user_id: int) -> Phrase:
    if loaded.table.is_ending:
        return phrase("This table closes when this round ends.")
    if loaded.game.is_seated(user_id):
        return phrase("You're not in this round, but you have a seat for the next.")
    if loaded.table.free_seats:
        return phrase("You're not in this round. **Join** takes a seat for the next one.")
    return phrase("You're not in this round, and every seat is taken.")


def move(loaded: LoadedTable, request: Request, decision: int, move: Move) -> None:
    _check_deciding(loaded, request, decision)
    player = loaded.game.player(request.user_id)
    hand = [loaded.game.rounds_dealt, len(player.hands), player.hands.index(player.hand)]
    under = taps.Under.of(move, loaded.game.legal_moves(request.user_id))
    taps.note(loaded.table, request, under, hand)
    loaded.table.play(request.user_id, move)


def insure(loaded: LoadedTable, request: Request, decision: int, take: bool) -> None:
    _check_deciding(loaded, request, decision)
    taps.note(loaded.table, request, taps.Under.INSURANCE, [loaded.game.rounds_dealt])
    loaded.table.insure(request.user_id, take)


def leave(loaded: LoadedTable, request: Request) -> None:
    loaded.table.mode.check_may_leave(loaded.table, loaded.row.id)
    loaded.table.leave(request.user_id)


def leave_here(tx: Transaction, request: Request) -> Frame:
    return press(tx, request, table_here(tx, request).id, leave)[0]


def forfeit(loaded: LoadedTable, request: Request) -> None:
    loaded.table.leave(request.user_id)


def question(loaded: LoadedTable, request: Request, decision: int) -> Question:
    if not loaded.table.options.hints:
        raise RefusedError(phrase("Hints are turned off at this table."))
    _check_deciding(loaded, request, decision)
    game = loaded.game
    return Question(game.position(request.user_id), game.rules, game.player(request.user_id).bet)


def note_hint(tx: Transaction, request: Request, table_id: int, decision: int, best: str) -> None:
    """Nothing that is shown changes, so this is no new version."""
    row = _open_row(tx, request, table_id, lock=True)
    loaded = LoadedTable(tx, row, request.now_ms, request.user_id)
    _check_deciding(loaded, request, decision)
    guest = loaded.table.guests[request.user_id]
    guest.hint, guest.hinted_in = str(best), loaded.game.rounds_dealt
    state.dump(loaded.table, row)
    tables.save(tx, row)
