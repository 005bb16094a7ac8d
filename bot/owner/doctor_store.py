"""`doctor`'s look at the database."""

from collections.abc import Iterator
from contextlib import closing

from bot.clock import now_ms
from bot.config import ConfigError
from bot.owner import hosts
from bot.owner.findings import FIX, FYI, OK, Finding
from bot.store import checks
from bot.store.database import Database
from bot.store.errors import StoreError, UnavailableError
from bot.store.migrate import is_current


def check_store(url: str) -> Iterator[Finding]:
    try:
        with closing(hosts.open_database(url)) as database:
            try:
                yield from _check(database)
            except UnavailableError as error:
                yield FIX, hosts.cannot_use(database, error)
    except (ConfigError, StoreError) as error:
        yield FIX, str(error)


def _check(database: Database) -> Iterator[Finding]:
    hosts.check_disk(database)
    if warning := hosts.disk_warning(database):
        yield FYI, warning
    if database.file:
        hosts.check_writable(database.file)
        if not database.file.exists():
            yield OK, f"{database} will be created when the bot starts."
            return
    with database.transaction(write=False, patience_s=10) as tx:
        current = is_current(tx)
    state = "up to date" if current else "ready for the bot to migrate"
    yield OK, f"{database} is reachable and {state}."

    if damage := checks.damage(database):
        yield FIX, " ".join([*damage, hosts.RESTORE])
        return
    yield OK, "It passes SQLite's integrity check." if database.file else "Every row can be read."
    if not current:
        return
    try:
        with database.transaction(patience_s=10) as tx:
            checks.try_writing(tx)
    except UnavailableError as error:
        yield FIX, f"It takes no writes: {error}. Check its free space, and that it is no replica."
        return
    yield OK, "It takes writes."
    yield _who_is_there(database)


def _who_is_there(database: Database) -> Finding:
    # A heartbeat would be surer, but it would keep a database that is billed by the minute awake.
    with database.transaction(write=False, patience_s=10) as tx:
        click_ms = checks.last_click_ms(tx)
        connections = None if database.file else checks.bot_connections(tx)
    last = "No recent click is recorded."
    if click_ms is not None:
        last = f"The last click was taken {max(now_ms() - click_ms, 0) // 1000:,} s ago."
    if database.file:
        database.disconnect()
        if checks.is_open_elsewhere(database.file):
            return OK, f"Another process has it open, as a running bot does. {last}"
        return FYI, f"No bot is running on it. {last}"
    if connections is None:
        why = "A pooler, or an application_name of your own, hides whether a bot is running."
        return FYI, f"{why} {last}"
    if connections:
        return OK, f"A bot is running on it. {last}"
    return FYI, f"No bot is connected to it directly just now. {last}"
