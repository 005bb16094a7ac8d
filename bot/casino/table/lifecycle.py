"""Finding and closing tables, and what happens to them with nobody clicking."""

from collections.abc import Callable
from contextlib import suppress

from bot.casino import access, settings
from bot.casino.place import Place
from bot.casino.requests import RefusedError, Request
from bot.casino.table import absence, clock, state
from bot.casino.table.frame import Frame
from bot.casino.table.loaded import LoadedTable, change_table, current_frame
from bot.casino.table.status import Closed
from bot.ids import Action, Offer
from bot.store import aliases, tables, users
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game.errors import NewerStateError, SnapshotError
from game.words import phrase

_SLACK_MS, _IDLE_SLACK_MS = 3_000, 60_000
_LEAST_LEFT_MS = 10_000
OPEN_A_TABLE = Offer(phrase("Open a table"), Action.TABLE_HERE, style="success")
PLAY_SOLO = Offer(phrase("Play solo"), Action.SOLO)


def link_to(row: TableRow) -> str:
    return Place(row.guild_id, row.channel_id).link(row.message_id)


def row_here(tx: Transaction, channel_id: int, *, lock: bool = True) -> TableRow | None:
    table_id = tables.open_in_channel(tx, channel_id)
    return tables.get_open(tx, table_id, lock=lock) if table_id else None


def table_here(tx: Transaction, request: Request) -> TableRow:
    access.check_in_server(request)
    if row := row_here(tx, request.place.channel_id):
        return row
    raise RefusedError(phrase("There's no table in this channel."), OPEN_A_TABLE, PLAY_SOLO)


def at_tables_of(
    tx: Transaction,
    user_id: int,
    now_ms: int,
    action: Callable[[LoadedTable], None],
    guild_id: int | None = None,
) -> list[Frame]:
    """Act on each open table that a user has been at, in one server or in all."""
    visited = users.open_tables_visited(tx, user_id, guild_id)
    rows = [tables.get_open(tx, table_id, lock=True) for table_id in visited]
    users.lock_wallets_around(tx, user_id, visited)
    return [change_table(tx, row, now_ms, action) for row in rows if row]


def end(tx: Transaction, request: Request, table_id: int | None = None) -> Frame:
    """End this channel's table. A button names its own, so that it cannot end a later one."""

    def close(loaded: LoadedTable) -> None:
        if table_id not in (None, loaded.row.id):
            raise RefusedError(phrase("This table has closed."))
        loaded.table.mode.check_may_end()
        if not may_end_any(tx, request):
            _check_is_starter(loaded, request)
        loaded.table.end(by=request.user_id)
        users.note_visit(tx, request.user_id, loaded.row.id)

    return change_table(tx, table_here(tx, request), request.now_ms, close)


def _check_is_starter(loaded: LoadedTable, request: Request) -> None:
    """Refuse all but the starter. After `forget-me`, a thread's table knows them by an alias."""
    is_host = loaded.row.host_id == aliases.alias(loaded.tx, 0, request.user_id)
    if loaded.table.starter_id != request.user_id and not is_host:
        raise RefusedError(
            phrase(
                "Only the person who opened this table, or a moderator, can end it. "
                "`/blackjack leave` gives up your own seat."
            )
        )
    access.check_not_banned(loaded.tx, request)  # or they could void the others' tournament


def may_end_any(tx: Transaction, request: Request) -> bool:
    server = settings.of_server(tx, request.place.guild_id)
    return request.moderates or access.is_staff(server, request)


def lease(tx: Transaction, table_id: int, now_ms: int, *, anew: bool = False) -> Frame | None:
    """With `anew`, whoever holds the lease must write the message again."""
    row = tables.get(tx, table_id, lock=True)
    if row and anew:
        row.advance()
    return current_frame(tx, row, now_ms) if row else None


def showing(tx: Transaction, request: Request, user_id: int) -> list[int]:
    """Find the open tables that show a user's bankroll here."""
    visited = (tables.get(tx, each, lock=False) for each in users.open_tables_visited(tx, user_id))
    found = []
    for row in filter(None, visited):
        with suppress(SnapshotError, NewerStateError):
            table = state.load(row)
            if table.bank == request.place.bank and user_id in table.user_ids:
                found.append(row.id)
    return found


def redraw(tx: Transaction, table_id: int, now_ms: int) -> Frame | None:
    row = tables.get_open(tx, table_id, lock=True)
    if row is None:
        return None
    row.advance()
    return current_frame(tx, row, now_ms)


def is_shown_in(tx: Transaction, channel_id: int, message_ids: set[int]) -> tuple[int, int] | None:
    """Return the table and its message, if that is one of these."""
    row = row_here(tx, channel_id, lock=False)
    return (row.id, row.message_id) if row and row.message_id in message_ids else None


def expire(
    tx: Transaction, table_id: int, deadline_ms: int, now_ms: int, *, playable_since: int
) -> Frame | None:
    """Act on a deadline, unless the table has moved on.

    If play was impossible for any of the time allowed, that time starts again from when it became
    possible. A deadline that is far from now has met an outage or a step of the clock.
    """
    row = tables.get(tx, table_id, lock=True)
    if row is None:
        return None
    if row.deadline_ms != deadline_ms:
        return current_frame(tx, row, now_ms)

    def act(loaded: LoadedTable) -> None:
        patience_ms = clock.patience_ms(loaded.table)
        outdated = clock.is_idle(loaded.table) and not row.idle  # it was set for another wait
        if not loaded.table.mode.has_a_clock and deadline_ms <= now_ms + _SLACK_MS:
            absence.time_out(loaded.table)  # it has had its day, whatever outage came between
        elif outdated or abs(now_ms - deadline_ms) > (_IDLE_SLACK_MS if row.idle else _SLACK_MS):
            loaded.table.idle = None
            loaded.restart_clock()
        elif not row.idle and playable_since > deadline_ms - patience_ms:
            loaded.restart_clock(max(playable_since, now_ms - patience_ms + _LEAST_LEFT_MS))
        else:
            absence.time_out(loaded.table)

    return change_table(tx, row, now_ms, act)


def abandon(tx: Transaction, table_id: int, now_ms: int) -> None:
    """Settle and close a table that has nowhere left to be shown."""
    row = tables.get(tx, table_id, lock=True)
    if row is None:
        return
    if row.closed_ms is None:
        change_table(tx, row, now_ms, lambda loaded: loaded.table.close(Closed.GONE))
    row.shown_version = row.version
    tables.save(tx, row)
