"""`audit`, `backup` and `copy-to`."""

import json
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from bot.casino import audit as auditing
from bot.config import Config, ConfigError
from bot.features import registry  # noqa: F401 (features add modes of table, and rows to copy)
from bot.owner import hosts
from bot.store import checks, transfer
from bot.store.database import Database
from bot.store.errors import StoreError, UnavailableError
from bot.store.migrate import is_current, migrate
from game import CHIP
from game.money import format_chips

_MOST_PROBLEMS_SHOWN = 50


def _existing(settings: Config) -> closing[Database]:
    database = hosts.open_database(settings.database_url)
    if database.file and not database.file.is_file():
        raise StoreError(
            f"There is no database at {database.file}. Run this in the bot's folder, "
            "or set DATABASE_URL."
        )
    try:
        if database.file:
            hosts.check_writable(database.file)
    except StoreError as error:  # reading may still work, as for a backup kept read-only
        print(f"Warning: the bot could not run on this database. {error}", file=sys.stderr)
    with database.transaction(write=False) as tx:
        if not is_current(tx):
            raise StoreError("Its schema is missing or old. Start the bot once to migrate it.")
    return closing(database)


def audit(settings: Config, *, as_json: bool) -> int:
    with _existing(settings) as database:
        damage = checks.damage(database)
        try:
            with database.transaction(write=False) as tx:
                found = auditing.audit(tx)
        except UnavailableError as error:
            raise StoreError(" ".join([*damage, f"The books cannot be read: {error}."])) from None
    chips = {"in_wallets": found.in_wallets, "on_tables": found.on_tables, "house": found.house}
    if as_json:
        counts = {"entries": found.entries, "wallets": found.wallets}
        verdict = {"balanced": not found.problems, "problems": damage + found.problems}
        print(json.dumps(verdict | counts | {name: chips[name] / CHIP for name in chips}))
    else:
        if damage:
            print(*damage, hosts.RESTORE, sep="\n")
        print("The books do NOT balance." if found.problems else "The books balance.")
        for problem in found.problems[:_MOST_PROBLEMS_SHOWN]:
            print(f"  {problem}")
        if (more := len(found.problems) - _MOST_PROBLEMS_SHOWN) > 0:
            print(f"  And {more:,} more, which --json lists.")
        amounts = ", ".join(f"{n.replace('_', ' ')} {format_chips(chips[n])}" for n in chips)
        print(f"{found.entries:,} entries, {found.wallets:,} wallets. Chips: {amounts}.")
    return 1 if damage or found.problems else 0


def backup(settings: Config, target: Path) -> int:
    if hosts.open_database(settings.database_url).file is None:
        raise ConfigError(
            "backup copies SQLite. For PostgreSQL, use pg_dump or your host's backups."
        )
    with _existing(settings) as database:
        transfer.backup(database.file or Path(), target)
    with closing(Database(f"sqlite:///{quote(str(target.resolve()))}")) as copy:
        if damage := checks.damage(copy):
            advice = f"{target} has the same damage, so keep your earlier backups."
            raise StoreError(" ".join([*damage, advice]))
    print(f"Backed up to {target}. Keep it private: it holds the seeds of the shoes in play.")
    return 0


def copy_to(settings: Config, url: str) -> int:
    target = Database(url)
    if target.file or not hosts.open_database(settings.database_url).file:
        raise ConfigError("copy-to moves from SQLite (DATABASE_URL) to a PostgreSQL URL.")
    with _existing(settings) as source, closing(target), transfer.sole_use(source) as reading:
        migrate(target)
        with target.transaction() as writing:
            rows = transfer.copy_rows(reading, writing)
            if auditing.audit(writing) != auditing.audit(reading):
                raise StoreError("The copy's books differ from the original's, so it was undone.")
    print(f"Copied {rows:,} rows to {target}. Set DATABASE_URL to that URL and start the bot.")
    return 0
