"""Tables in threads of their own. Each is stored first; a chore then makes its thread."""

from typing import NamedTuple

from bot.casino import access, settings
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.casino.table import starting, state, thread
from bot.casino.table.loaded import LoadedTable, change_table
from bot.casino.table.modes.heat import Heat
from bot.casino.table.plan import StartOptions
from bot.casino.table.thread import Thread
from bot.store import chores, tables, users
from bot.store.chores import Chore
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game.errors import SnapshotError
from game.words import phrase


class Status(NamedTuple):
    row: TableRow
    thread: Thread | None  # None once the table has closed
    event_id: int = 0


def check_may_open(tx: Transaction, request: Request, *, private: bool | None = None) -> Settings:
    """With `private` still to be chosen, either kind of thread will do."""
    access.check_in_server(request)
    server = access.check_may_play(tx, request)
    rights = request.thread_rights
    thread.check_rights(
        request, private=rights.private > rights.public if private is None else private
    )
    thread.check_may_hold_another(tx, request)
    thread.check_not_too_often(tx, request)
    return server


def open_table(
    tx: Transaction,
    request: Request,
    asked: StartOptions,
    name: str,
    invited: list[int],
    private: bool,
) -> Chore:
    check_may_open(tx, request, private=private)
    thread.take_servers_turn(tx, request)
    name = " ".join("".join(c for c in name if c.isprintable() or c.isspace()).split())
    wanted = Thread(name[:100], request.id, invited=[] if private else None)
    wanted.invite([request.user_id, *invited])
    row = TableRow(
        request.id, request.place.guild_id, request.id, settings.public_locale(tx, request)
    )
    row.parent_id = request.parent_id or request.place.channel_id
    starting.open_in(tx, request, asked, row, wanted)
    chores.ask(tx, chore := thread.chore_of(row.id, row.guild_id))
    return chore


def invite(loaded: LoadedTable, request: Request, user_ids: list[int]) -> None:
    own, row = loaded.table.thread, loaded.row
    if not own or own.invited is None or request.user_id != loaded.table.starter_id:
        raise RefusedError(phrase("Only the person who opened this table can invite to it."))
    access.check_not_banned(loaded.tx, request)
    own.invite(user_ids)
    for user_id in user_ids:
        users.note_visit(loaded.tx, user_id, row.id)
    chores.ask(loaded.tx, thread.chore_of(row.id, row.guild_id))


def status(tx: Transaction, table_id: int) -> Status | None:
    row = tables.get(tx, table_id, lock=False)
    if row is None or row.closed_ms is not None:
        return Status(row, None) if row else None
    try:
        table = state.load(row)
    except SnapshotError:
        return Status(row, None)
    return Status(row, table.thread, table.mode.event_id if isinstance(table.mode, Heat) else 0)


def note_trying(tx: Transaction, table_id: int) -> None:
    if row := tables.get(tx, table_id, lock=True):
        table = state.load(row)
        assert table.thread
        table.thread.tried = True
        state.dump(table, row)
        tables.save(tx, row)


def move_in(tx: Transaction, table_id: int, thread_id: int, now_ms: int) -> bool:
    """Say whether the thread was free for it."""
    row = tables.get(tx, table_id, lock=True)
    if row is None or row.has_channel or tables.open_in_channel(tx, thread_id):
        return False
    tables.move(tx, table_id, thread_id)

    def begin(loaded: LoadedTable) -> None:
        assert loaded.table.thread
        loaded.row.channel_id, loaded.table.thread.name = thread_id, ""
        loaded.restart_clock()

    if row.closed_ms is None:
        change_table(tx, row, now_ms, begin)
    return True


def who_to_add(tx: Transaction, row: TableRow, user_ids: list[int], now_ms: int) -> list[int]:
    """Leave out guests who want no pings, since being added to a thread notifies."""
    allowed = access.who_can_play(tx, row.guild_id, user_ids, now_ms)
    return [each for each in allowed if each == row.host_id or not users.is_muted(tx, each)]


def note_brought_in(tx: Transaction, table_id: int, user_ids: list[int]) -> None:
    row = tables.get(tx, table_id, lock=True)
    if row and row.closed_ms is None and (table := state.load(row)).thread:
        table.thread.to_bring_in = [u for u in table.thread.to_bring_in if u not in user_ids]
        state.dump(table, row)
        tables.save(tx, row)
