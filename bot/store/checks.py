"""Look a database over: whether it answers, is whole, takes writes and has a bot on it."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import delete, inspect, select
from sqlalchemy.exc import DBAPIError

from bot.store import clicks, schema
from bot.store.database import BOT_NAME, Database
from bot.store.engine import OURS_TO_NAME
from bot.store.errors import UnavailableError
from bot.store.transaction import Transaction

# libpq gives no code for a failure to connect, only the server's words.
_TURNED_AWAY = re.compile(
    "password|authentication|does not exist|pg_hba|no such (database|user)|user not found"
    "|permission denied|not permitted|certificate|SSL was required|channel binding|invalid .*value",
    re.IGNORECASE,
)
_PASSING_STATES = ("08", "40", "53", "55", "57")  # connection, rollback, resources, lock, shutdown
_DAMAGED_STATES = ("XX", "58")  # corruption, and failures to read a file


def may_pass(error: UnavailableError) -> bool:
    """Say whether waiting could mend this, as it cannot a wrong password or a damaged file."""
    cause = getattr(error.__cause__, "orig", error.__cause__)
    if isinstance(cause, sqlite3.Error):
        return "locked" in str(cause)
    if state := getattr(cause, "sqlstate", None):
        return bool(state.startswith(_PASSING_STATES))
    return not _TURNED_AWAY.search(str(cause))


def ping(tx: Transaction) -> None:
    tx.execute(select(schema.tables.c.id).limit(1)).all()


def try_writing(tx: Transaction) -> None:
    """Add a row and take it away, since a read-only file lets a transaction begin."""
    clicks.record(tx, 0, 0, 0)  # no interaction has this id
    tx.execute(delete(schema.clicks).where(schema.clicks.c.id == 0))


def may_create_tables(tx: Transaction) -> bool:
    """Since PostgreSQL 15, only a database's owner may, unless others are granted it."""
    query = "SELECT has_schema_privilege(current_schema(), 'CREATE')"
    return tx.dialect.name == "sqlite" or bool(tx.exec_driver_sql(query).scalar())


def damage(database: Database) -> list[str]:
    """Name each damaged table. SQLite checks indexes too; PostgreSQL only reads every row."""
    if database.file and not _damage_in(database, "PRAGMA integrity_check(1)"):
        return []
    with database.transaction(write=False) as tx:
        names = sorted(set(inspect(tx).get_table_names()) & schema.metadata.tables.keys())
    check = 'PRAGMA integrity_check("{}")'
    if not database.file:
        check = "SELECT 'ok', sum(length(whole_row::text)) FROM \"{}\" AS whole_row"
    found = [
        f"The table '{name}' is damaged: {why}."
        for name in names
        if (why := _damage_in(database, check.format(name)))
    ]
    return found or (["The file is damaged outside the bot's tables."] if database.file else [])


def _damage_in(database: Database, check: str) -> str:
    with database.transaction(write=False) as tx:
        try:
            verdict = str(tx.exec_driver_sql(check).scalar())
        except DBAPIError as error:
            state = getattr(error.orig, "sqlstate", None) or ""
            if "malformed" not in str(error.orig) and not state.startswith(_DAMAGED_STATES):
                raise
            tx.rollback()
            return str(error.orig).partition("\n")[0]
    return "" if verdict == "ok" else verdict.splitlines()[-1]


def is_open_elsewhere(file: Path) -> bool:
    """Say whether any connection has the file open, by trying to lock it. Close ours first."""
    with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise UnavailableError(str(error)) from error
            return True
    return False


def bot_connections(tx: Transaction) -> int | None:
    """Count the bots' connections to PostgreSQL, or return None where its list would mislead."""
    connection: Any = tx.connection.driver_connection
    query = (
        "SELECT (SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
        f"AND application_name = %(name)s) WHERE {OURS_TO_NAME}"
    )
    values = {"name": BOT_NAME, "pid": connection.info.backend_pid}
    count: int | None = tx.exec_driver_sql(query, values).scalar()
    return count


def last_click_ms(tx: Transaction) -> int | None:
    newest = select(schema.clicks.c.at_ms).order_by(schema.clicks.c.id.desc()).limit(1)
    at_ms: int | None = tx.scalar(newest)
    return at_ms
