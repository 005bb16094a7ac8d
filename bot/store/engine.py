"""Turn a database URL into an engine with the settings that keep chips safe."""

import sqlite3
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError

from bot.store.errors import StoreError

# More threads than this only fight for the GIL, and small hosted plans allow 20 connections.
POSTGRES_CONNECTIONS = 3
LOCK_WAIT_S = 2


def make_engine(url: URL) -> Engine:
    if url.drivername == "sqlite":
        # With no isolation level the driver leaves BEGIN to us.
        engine = create_engine(
            url,
            connect_args={"isolation_level": None, "timeout": LOCK_WAIT_S},
            hide_parameters=True,
        )
        event.listen(engine.pool, "connect", _prepare_sqlite)
        return engine
    defaults = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
    arguments: dict[str, Any] = {key: defaults[key] for key in defaults.keys() - url.query.keys()}
    try:
        engine = create_engine(
            url,
            pool_size=POSTGRES_CONNECTIONS,
            max_overflow=0,
            hide_parameters=True,  # a table's state holds its secret seed
            # Prepared statements break behind a transaction-mode PgBouncer.
            connect_args=arguments | {"prepare_threshold": None},
        )
    except ArgumentError:
        raise StoreError("The database URL's hosts and ports do not pair up.") from None
    event.listen(engine.pool, "connect", _prepare_postgres)
    return engine


def _prepare_postgres(connection: DBAPIConnection, _record: object) -> None:
    # A process that freezes in mid-transaction must not hold a table for ever.
    connection.cursor().execute(
        f"SET lock_timeout = '{LOCK_WAIT_S}s'; SET idle_in_transaction_session_timeout = '30s'"
    )
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA secure_delete=FAST")
    # Damaged text then spoils one table's state, and does not pass for an outage.
    connection.text_factory = lambda raw: raw.decode(errors="replace")
