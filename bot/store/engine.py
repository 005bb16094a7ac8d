"""Connect, and begin transactions, with the settings that keep chips safe and waits short."""

import os
import sqlite3
import ssl
from typing import Any

from sqlalchemy import URL, Engine, NullPool, create_engine, event
from sqlalchemy.exc import ArgumentError

from bot.store.errors import StoreError
from bot.store.transaction import Sql, Transaction

# More threads than this only fight for the GIL, and small hosted plans allow 20 connections.
POSTGRES_CONNECTIONS = 3
LOCK_WAIT_S = 2
_OLDEST_SQLITE = (3, 35)  # for RETURNING
SILENCE_S = LOCK_WAIT_S + 1  # so that a wait for a lock is not taken for a stall
# A pooler makes up the process id that it greets us with, and would keep our name after we left.
OURS_TO_NAME = "pg_backend_pid() = %(pid)s AND current_setting('application_name') = ''"
# In SQLite, a plain BEGIN that reads and then writes fails at once if another process wrote.
_WRITE = Sql("BEGIN IMMEDIATE", postgres="BEGIN")
_READ = Sql("BEGIN", postgres="BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY")
# These free a table whose process has frozen, or has hung up unheard. They end with the
# transaction: a pooler would pass a session's on to other clients.
_LIMITS = Sql(
    f"SELECT set_config('lock_timeout', '{LOCK_WAIT_S}s', true), "
    "set_config('statement_timeout', CAST(:ms AS text), true), "
    "set_config('idle_in_transaction_session_timeout', CAST(:ms AS text), true)"
)


def make_engine(url: URL, name: str) -> Engine:
    """Make an engine with no pool, since `Database` keeps connections more cheaply."""
    if url.drivername == "sqlite":
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StoreError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or "
                "newer. Use a newer system or panel image, or a PostgreSQL database."
            )
        # With no isolation level the driver leaves BEGIN to us.
        engine = create_engine(
            url,
            poolclass=NullPool,
            connect_args={
                "isolation_level": None,
                "timeout": LOCK_WAIT_S,
                "check_same_thread": False,
            },
            hide_parameters=True,
        )
        event.listen(engine.pool, "connect", _prepare_sqlite)
        return engine
    _find_root_certificates()
    defaults = {"connect_timeout": SILENCE_S, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
    arguments: dict[str, Any] = {key: defaults[key] for key in defaults.keys() - url.query.keys()}
    try:
        engine = create_engine(
            url,
            poolclass=NullPool,
            hide_parameters=True,  # a table's state holds its secret seed
            # Autocommit leaves BEGIN to us. A pooler would lose prepared statements.
            connect_args=arguments | {"autocommit": True, "prepare_threshold": None},
        )
    except ArgumentError:
        raise StoreError("The database URL's hosts and ports do not pair up.") from None
    event.listen(engine, "do_connect", lambda _, __, args, options: _connect(name, args, options))
    event.listen(engine, "before_cursor_execute", lambda tx, *_: tx.flush())
    return engine


def begin(tx: Transaction, *, write: bool, patience_s: int) -> None:
    """Start a transaction in which PostgreSQL has `patience_s` to answer each statement."""
    tx.send(_WRITE if write else _READ, {})
    if tx.dialect.name == "sqlite":
        return
    connection: Any = tx.connection.driver_connection
    tx.send(_LIMITS, {"ms": (patience_s + 1) * 1000})
    if patience_s > 2 * SILENCE_S:  # a server that is silent from the start gets no longer
        connection.patience_s = SILENCE_S
        tx.flush()
    connection.patience_s = patience_s


def _find_root_certificates() -> None:
    """Point `sslrootcert=system` at the roots that Python trusts.

    psycopg's binary has an OpenSSL of its own, which looks in a folder that does not exist.
    """
    roots = ssl.get_default_verify_paths()
    for name, path in (("SSL_CERT_FILE", roots.cafile), ("SSL_CERT_DIR", roots.capath)):
        if path:
            os.environ.setdefault(name, path)


def _connect(name: str, args: Any, options: Any) -> object:
    from bot.store.postgres import DeadlineConnection  # a bot on SQLite never loads libpq

    connection = DeadlineConnection.connect(*args, **options)
    connection.patience_s = SILENCE_S
    if name:
        naming = f"SELECT set_config('application_name', %(name)s, false) WHERE {OURS_TO_NAME}"
        connection.execute(naming, {"name": name, "pid": connection.info.backend_pid})
    return connection


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA secure_delete=ON")
    # Damaged text then spoils one table's state, and does not pass for an outage.
    connection.text_factory = lambda raw: raw.decode(errors="replace")
