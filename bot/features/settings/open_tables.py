"""Which open tables a server's settings no longer allow, and closing them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from bot.casino import access, settings
from bot.casino.requests import RefusedError
from bot.casino.settings import Settings
from bot.casino.table import state
from bot.casino.table.frame import Frame
from bot.casino.table.loaded import change_table
from bot.casino.table.plan import as_settings, check_allowed
from bot.casino.table.status import Closed
from bot.casino.table.table import Table
from bot.store import tables
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game.errors import NewerStateError, SnapshotError

Categories = Mapping[int, int | None]  # of each channel


class Affected(NamedTuple):
    """The channels of the tables that a change touches."""

    closing: list[int]
    spared: list[int]  # because a manager or staff opened them


def affected(
    tx: Transaction, guild_id: int, old: Settings, new: Settings, categories: Categories
) -> Affected:
    found = Affected([], [])
    for table_id in sorted(tables.shared_in(tx, guild_id)):
        row = tables.get(tx, table_id, lock=False)
        with suppress(SnapshotError, NewerStateError):
            if row is None or (table := state.load(row)).is_ending:
                continue
            where = row.channel_id if row.has_channel else row.parent_id or 0
            if _why_it_closes(new, row, table, categories):
                found.closing.append(where)
            elif _is_beyond(new, table) and not _is_beyond(old, table):
                found.spared.append(where)
    return found


def close_if_forbidden(
    tx: Transaction, table_id: int, categories: Categories, now_ms: int
) -> Frame | None:
    """End a table after its round. Or a member could keep it open for good, under old limits."""
    row = tables.get_open(tx, table_id, lock=True)
    if row is None:
        return None
    with suppress(SnapshotError):  # its next click or deadline sets it aside
        table, server = state.load(row), settings.of_server(tx, row.guild_id)
        if not table.is_ending and (why := _why_it_closes(server, row, table, categories)):
            return change_table(tx, row, now_ms, lambda loaded: loaded.table.end(why=why))
    return None


def _why_it_closes(
    server: Settings, row: TableRow, table: Table, categories: Categories
) -> Closed | None:
    category_id = categories.get(row.parent_id or row.channel_id)
    if not access.is_for_play(server, row.channel_id, row.parent_id, category_id):
        return Closed.CHANNEL
    return Closed.SETTINGS if _is_beyond(server, table) and not table.by_staff else None


def _is_beyond(server: Settings, table: Table) -> bool:
    if not table.mode.for_bankroll:
        return False
    if server.fresh_shoe and not table.game.rules.shuffle_every_round:
        return True
    # Less than the server gives is no way round anything, since newcomers get the larger.
    has = as_settings(table.game.rules) | {"money": max(table.options.money, server.money)}
    try:
        check_allowed(server, Settings.of(has), tournament=False)
    except RefusedError:
        return True
    return False
