"""Copy a SQLite store: to a backup file, or into PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import delete, func, insert, select

from bot.store.database import Database
from bot.store.errors import StoreError, UnavailableError
from bot.store.schema import alias_key, ledger, log, metadata, plays, proofs
from bot.store.transaction import Transaction


def backup(source: Path, target: Path) -> None:
    """Write one consistent moment of a database that may be in use."""
    try:
        target.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise StoreError(f"{target} already exists. Choose another name.") from None
    except OSError as error:
        raise StoreError(f"Cannot write {target}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
            # Drop any fragment of a deleted row, but leave damage as it is, to be reported.
            with suppress(sqlite3.DatabaseError):
                is_whole = copy.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
                if is_whole:
                    copy.execute("VACUUM")
    except sqlite3.Error as error:
        target.unlink()
        raise StoreError(f"The backup failed: {error}.") from None


@contextmanager
def sole_use(source: Database) -> Iterator[Transaction]:
    """Read a SQLite store that no other process has open, so that no move can be left behind."""
    source.disconnect()
    with source.transaction(write=False) as tx:
        tx.exec_driver_sql("PRAGMA locking_mode=EXCLUSIVE")
    try:
        with source.transaction():
            pass  # in this mode the lock is taken here and kept
    except UnavailableError:
        raise StoreError("The SQLite file is in use. Stop the bot, then copy.") from None
    with source.transaction(write=False) as tx:
        yield tx


def copy_rows(source: Transaction, target: Transaction) -> int:
    """Copy every row into an empty PostgreSQL schema and return how many there were."""
    target.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
    target.execute(delete(alias_key))  # which its migration made up
    copied = 0
    for table in metadata.tables.values():
        if target.scalar(select(func.count()).select_from(table)):
            raise StoreError(f"The target already has rows in '{table.name}'. Use an empty one.")
        for rows in source.execute(select(table)).mappings().partitions(2_000):
            target.execute(insert(table), [dict(row) for row in rows])
            copied += len(rows)
    for table in (ledger, log, plays, proofs):
        counter = func.pg_get_serial_sequence(table.name, "id")
        target.execute(select(func.setval(counter, func.max(table.c.id))))
    # Until autovacuum gets to it, the planner would take these tables to be empty.
    target.exec_driver_sql(f"ANALYZE {', '.join(metadata.tables)}")
    return copied
