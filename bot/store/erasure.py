"""Erase a user or a server. What goes is read from the schema, so a new table is covered.

A row goes with the user in its `user_id` or `*_user_id`, and with the server in its `guild_id` or
`scope`, or that owns its `table_id`. The books still balance: each entry sums to zero, and a wallet
goes with its entries.
"""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path

from sqlalchemy import ColumnElement, Table, delete, select, tuple_, update

from bot.store import chores
from bot.store.aliases import alias
from bot.store.engine import LOCK_WAIT_S
from bot.store.errors import UnavailableError
from bot.store.schema import (
    cooldowns,
    import_parts,
    imports,
    ledger,
    metadata,
    panels,
    proofs,
    shared_rounds,
    tables,
    visits,
    wallets,
)
from bot.store.tables import SOLO
from bot.store.transaction import Transaction

LARGEST_REWRITTEN = 32 << 20  # bytes: rewriting more could keep a move waiting too long
# Breaks run to their end, pings and crowns go once Discord has been told, and the rest have steps
# of their own.
_NOT_BY_USER = {"breaks", "pings", "crowns", "ledger", "wallets", "log"}
# The first two say that an erasure is under way, and the others go with their wallets.
_NOT_BY_SERVER = {"installs", "chores", "ledger", "wallets"}
_ROWS, _WALLETS = 2_000, 50  # in one batch


def erase_user(
    tx: Transaction, user_id: int, scopes: Collection[int], cleaned: Collection[int]
) -> None:
    """Delete a user who has no stake on any table, and is no longer in the `cleaned` ones."""
    visited = select(visits.c.table_id).where(visits.c.user_id == user_id)
    closed = update(tables).where(tables.c.id.in_(visited), tables.c.closed_ms.is_not(None))
    tx.execute(closed.where(tables.c.id.not_in(cleaned)).values(state=""))
    solo = select(tables.c.id).where(tables.c.host_id == user_id, SOLO)
    for table in (proofs, shared_rounds):
        tx.execute(delete(table).where(table.c.table_id.in_(solo)))
    tx.execute(delete(tables).where(tables.c.host_id == user_id, SOLO))
    tx.execute(
        update(tables).where(tables.c.host_id == user_id).values(host_id=alias(tx, 0, user_id))
    )
    _delete_wallets(tx, [user_id], scopes)
    for table in metadata.tables.values():
        for column in table.c:
            if column.name.endswith("user_id") and table.name not in _NOT_BY_USER:
                tx.execute(delete(table).where(column == user_id))
    tx.execute(delete(cooldowns).where(cooldowns.c.owner_id == user_id))  # as 1.1.0 kept them
    # The audit log keeps its actors, or a manager could hide what they gave or took.
    tx.execute(update(ledger).where(ledger.c.actor_id == user_id).values(actor_id=None))
    _ask_for_scrub(tx)


def erase_some_of_server(tx: Transaction, guild_id: int) -> bool:
    """Delete one batch of a server that has no open table, and say whether there was any."""
    its_tables = select(tables.c.id).where(tables.c.guild_id == guild_id)
    for scope in (wallets.c.scope == guild_id, wallets.c.scope.in_(its_tables)):  # tournaments'
        held = select(wallets.c.user_id, wallets.c.scope).where(scope).limit(_WALLETS)
        if found := tx.execute(held).all():
            _delete_wallets(tx, {row.user_id for row in found}, {row.scope for row in found})
            return True
    for table, its in _rows_of_server(guild_id):
        batch = select(*table.primary_key).where(its).limit(_ROWS)
        if tx.execute(delete(table).where(tuple_(*table.primary_key).in_(batch))).rowcount:
            return True
    _ask_for_scrub(tx)
    return False


def _rows_of_server(guild_id: int) -> Iterator[tuple[Table, ColumnElement[bool]]]:
    """Match a server's rows in each table, beginning with those that are found through others."""
    erased = [each for each in metadata.tables.values() if each.name not in _NOT_BY_SERVER]
    its_tables, its_panels, its_imports = (
        select(each.c.id).where(each.c.guild_id == guild_id) for each in (tables, panels, imports)
    )
    yield import_parts, import_parts.c.import_id.in_(its_imports)
    yield visits, visits.c.table_id.in_(its_panels)
    for table in erased:
        for name in {"table_id", "scope"}.intersection(table.c.keys()):
            if "guild_id" not in table.c:
                yield table, table.c[name].in_(its_tables)
    for table in erased:
        for name in {"guild_id", "scope"}.intersection(table.c.keys()):
            yield table, table.c[name] == guild_id


def _delete_wallets(tx: Transaction, user_ids: Collection[int], scopes: Collection[int]) -> None:
    for table in (wallets, ledger):  # in this order, or a new entry could outlive its wallet
        tx.execute(delete(table).where(table.c.user_id.in_(user_ids), table.c.scope.in_(scopes)))


def _ask_for_scrub(tx: Transaction) -> None:
    if tx.dialect.name == "sqlite":
        chores.ask(tx, chores.SCRUB)


def scrub(file: Path) -> None:
    """Empty SQLite's write-ahead log, which holds old pages, and rewrite a file that is small.

    `secure_delete` overwrites a row, but not a copy that was left where a page was once split.
    """
    try:
        with closing(sqlite3.connect(file, LOCK_WAIT_S, isolation_level=None)) as connection:
            if file.stat().st_size <= LARGEST_REWRITTEN:
                connection.executescript("PRAGMA temp_store=MEMORY; VACUUM")
            connection.execute("PRAGMA busy_timeout=100")  # play must not wait for a long reader
            is_busy = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.Error as error:
        raise UnavailableError(str(error)) from error
    if is_busy:
        raise UnavailableError("another process is reading the file")
