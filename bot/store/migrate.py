"""Create or upgrade the schema, safely when two processes start together."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import inspect

from bot.store.database import Database
from bot.store.errors import StoreError, UnavailableError
from bot.store.transaction import Transaction

_FOLDER = Path(__file__).with_name("migrations")
_POSTGRES_LOCK = 0x626C61636B6A  # any number that is ours alone
_PATIENCE_S = 30


def is_current(tx: Transaction) -> bool:
    """Say whether the schema is this release's, and refuse one from a newer release."""
    revision = None
    if inspect(tx).has_table("alembic_version"):
        revision = tx.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    known = sorted((file.name[:4] for file in _FOLDER.glob("versions/[0-9]*.py")), reverse=True)
    if revision is not None and revision not in known:
        raise StoreError(
            f"This database has schema {revision!r}, from a newer release; this one knows up to "
            f"{known[0]!r}. Nothing was changed. Upgrade blackjack-bot."
        )
    return revision == known[0]


def migrate(database: Database) -> None:
    if database.file:
        create_privately(database.file)
    give_up = time.monotonic() + _PATIENCE_S
    while True:
        try:
            return _migrate(database)
        except UnavailableError as error:
            if "lock" not in str(error) or time.monotonic() > give_up:
                raise
            time.sleep(0.1)


def create_privately(file: Path) -> None:
    # The file holds the seeds of the shoes in play.
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            file.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise StoreError(f"Cannot create {file}: {error.strerror}.") from None


def _migrate(database: Database) -> None:
    with database.transaction() as tx:
        if not database.file:
            tx.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
        if not is_current(tx):
            _upgrade(tx)
    if database.file:
        # Only now, because it rewrites the header of a file that might have been refused.
        try:
            with closing(sqlite3.connect(database.file)) as connection:
                connection.execute("PRAGMA journal_mode=WAL")
        except sqlite3.Error as error:
            raise UnavailableError(str(error)) from error


def _upgrade(tx: Transaction) -> None:
    # Imported late, since most starts have nothing to upgrade and it takes 11 MB.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
