import pytest
from sqlalchemy import insert

from bot.store import schema, wallets
from bot.store.retention import DAY_MS, prune
from tests.support.rigging import problems, sql

pytestmark = pytest.mark.on_both_databases
TODAY = 20_000 * DAY_MS
NEXT_YEAR = TODAY + 365 * DAY_MS


def add(database, table, rows):
    with database.transaction() as tx:
        tx.execute(insert(table), rows)


def give_one_at_each(database, user_id, times):
    with database.transaction() as tx:
        wallets.create(tx, wallets.Wallet(user_id, 1, balance=len(times), worth=len(times)))
    gift = {"user_id": user_id, "scope": 1, "kind": "give", "balance": 0}
    gift |= {"to_wallet": 1, "to_table": 0, "to_house": -1}
    add(database, schema.ledger, [gift | {"at_ms": at_ms} for at_ms in times])


def play_at_each(database, times):
    play = {"guild_id": 1, "table_id": 1, "user_id": 1, "record": ""}
    add(database, schema.plays, [play | {"round": n, "at_ms": t} for n, t in enumerate(times)])


def count(database, rows):
    return sql(database, f"SELECT count(*) FROM {rows}")[0][0]


def prune_once(database, now_ms):
    with database.transaction() as tx:
        return prune(tx, now_ms)


def prune_all(database, now_ms):
    assert not all(prune_once(database, now_ms) for _ in range(20))


def test_a_long_ledger_is_folded_in_bounded_batches_that_each_balance(database):
    give_one_at_each(database, 1, [0] * 2_500 + [TODAY])
    left = []
    while prune_once(database, TODAY):
        left.append(count(database, "ledger WHERE at_ms = 0"))
        assert problems(database) == []
    assert left == [1_500, 500, 0]
    assert sorted(sql(database, "SELECT kind, to_wallet FROM ledger")) == [
        ("carried", 2_500),
        ("give", 1),
    ]


def test_rows_from_a_clock_that_ran_a_year_ahead_go_with_those_after_them(database):
    times = [NEXT_YEAR] * 1_100 + [TODAY, TODAY + 80 * DAY_MS]
    play_at_each(database, times)
    give_one_at_each(database, 1, times)
    prune_all(database, TODAY + DAY_MS)
    assert (count(database, "plays"), count(database, "ledger")) == (1_102, 1_102)
    prune_all(database, TODAY + 91 * DAY_MS)
    assert (count(database, "plays"), count(database, "ledger WHERE kind = 'give'")) == (1, 1)
    assert problems(database) == []


def test_a_clock_that_is_a_year_behind_deletes_nothing(database):
    play_at_each(database, [NEXT_YEAR, TODAY])
    prune_all(database, TODAY)
    assert count(database, "plays") == 2


def test_a_table_closed_next_year_is_kept_for_thirty_days_from_now(database):
    table = {c.name: 0 for c in schema.tables.c if not c.nullable} | {"state": "", "idle": True}
    add(database, schema.tables, [table | {"closed_ms": NEXT_YEAR}])
    prune_all(database, TODAY)
    assert count(database, "tables") == 1
    prune_all(database, TODAY + 31 * DAY_MS)
    assert count(database, "tables") == 0
