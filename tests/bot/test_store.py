from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from bot.casino import audit_log
from bot.casino.economy.bankrolls import ensure_wallet
from bot.casino.place import Place
from bot.casino.requests import Request
from bot.store import ledger, wallets
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.migrate import migrate
from bot.store.schema import metadata
from bot.store.transaction import Sql
from bot.store.url import parse_url
from tests.support.rigging import problems, sql

both = pytest.mark.on_both_databases


@both
def test_the_migrations_build_the_schema(database):
    with database.transaction() as tx:
        assert compare_metadata(MigrationContext.configure(tx), metadata) == []


@both
def test_processes_that_start_together_migrate_once(url):
    def start(_):
        with closing(Database(url)) as database:
            migrate(database)
            return sql(database, "SELECT count(*) FROM alembic_version")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, range(4))) == [[(1,)]] * 4


@both
def test_a_database_from_a_newer_release_is_refused_untouched(url):
    with closing(Database(url)) as database:
        sql(database, "CREATE TABLE alembic_version (version_num TEXT)")
        sql(database, "INSERT INTO alembic_version VALUES ('9999')")
        before = database.file and database.file.read_bytes()
        with pytest.raises(StoreError, match="newer release"):
            migrate(database)
        assert before == (database.file and database.file.read_bytes())
        assert sql(database, "SELECT * FROM alembic_version") == [("9999",)]


def test_sqlite_commits_are_durable(database):
    assert sql(database, "PRAGMA journal_mode") + sql(database, "PRAGMA synchronous") == [
        ("wal",),
        (2,),
    ]


@both
def test_no_wallet_can_be_overdrawn(database):
    with database.transaction() as tx:
        wallet = ensure_wallet(tx, 1, 1, 100, 0)
    with pytest.raises(RuntimeError, match="cannot pay"), database.transaction() as tx:
        ledger.post(tx, wallet, ledger.Kind.TAKE, 0, to_wallet=-101)
    with pytest.raises(IntegrityError):
        sql(database, "UPDATE wallets SET balance = -1")


@both
def test_the_audit_finds_a_stake_that_no_table_shows(database):
    with database.transaction() as tx:
        wallet = ensure_wallet(tx, 1, 7, 500, 0)
        ledger.post(tx, wallet, ledger.Kind.STAKE, 0, to_wallet=-100, to_table=100, table_id=9)
    assert problems(database) == [
        "Table 9 shows a stake of 0 for user 7, but its entries come to 1."
    ]


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_the_urls_that_hosts_hand_out(scheme):
    url = parse_url(
        f"{scheme}://u:p%40ss@db/x?sslmode=require&channel_binding=require&pgbouncer=true"
    )
    assert (url.drivername, url.password) == ("postgresql+psycopg", "p@ss")
    assert url.query == {"sslmode": "require", "channel_binding": "require"}


@pytest.mark.parametrize(
    "url", ["hunter2", "mysql://u:hunter2@db/x", "sqlite://", "postgres://u:a@hunter2@db/x"]
)
def test_a_bad_url_is_refused_without_repeating_it(url):
    with pytest.raises(StoreError) as refused:
        parse_url(url)
    assert "hunter2" not in str(refused.value)


@both
def test_an_upgrade_fills_the_log_and_ranks_stakes_from_the_old_ledger(url):
    with closing(Database(url)) as database:
        with database.transaction() as tx:
            config = Config(attributes={"connection": tx})
            config.set_main_option("script_location", "bot.store:migrations")
            command.upgrade(config, "0001")
        sql(database, "INSERT INTO wallets VALUES (7, 1, 400, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)")
        columns = "at_ms, user_id, scope, kind, to_wallet, to_table, to_house, balance, actor_id"
        entries = (
            "(5, 7, 1, 'give', 500, 0, -500, 500, 9), (6, 7, 1, 'stake', -100, 100, 0, 400, NULL)"
        )
        sql(database, f"INSERT INTO ledger ({columns}) VALUES {entries}")
        migrate(database)
        assert sql(database, "SELECT balance, worth FROM wallets") == [(400, 500)]
        with database.transaction() as tx:
            shown = audit_log.page(tx, Request(1, 10, Place(1, 2), 9), None, 1)
        assert shown.entries == [
            (5, 9, 7, audit_log.Details(audit_log.Act.GIVE, amount=500, balance=500))
        ]


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
def test_wallets_are_found_by_user_however_small_the_usual_server_is(database):
    with database.transaction() as tx:
        for scope in range(2_000):
            wallets.create_empty(tx, scope, [scope])
        tx.exec_driver_sql("ANALYZE wallets")
        query = wallets._select(3, lock=True).sqlite + " FOR UPDATE"
        keys = {"user0": 1, "user1": 2, "user2": 3, "scope": 7}
        plan = "\n".join(line for (line,) in tx.rows(Sql(f"EXPLAIN {query}"), keys))
    assert "wallets_pkey" in plan and "wallets_by_scope" not in plan


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_work_that_loses_a_race_for_a_key_looks_again_but_a_mistake_is_raised(database):
    take = "INSERT INTO muted VALUES (7)"

    def take_if_free(tx):
        if is_free := not tx.exec_driver_sql("SELECT * FROM muted").all():
            sql(database, take)
            tx.exec_driver_sql(take)
        return is_free

    assert await database.run(take_if_free) is False
    with pytest.raises(IntegrityError):
        await database.run(lambda tx: tx.exec_driver_sql(take))
