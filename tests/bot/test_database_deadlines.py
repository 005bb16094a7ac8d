import asyncio
import threading
from contextlib import closing
from functools import partial

import pytest

from bot.casino.place import Place
from bot.casino.requests import Request, count_once
from bot.casino.table import betting, play, starting
from bot.casino.table.plan import StartOptions
from bot.store import clicks, job
from bot.store import database as database_module
from bot.store.database import Database
from bot.store.errors import UnavailableError, UnconfirmedError
from bot.store.transaction import Sql
from game import Move
from tests.support.relay import Relay
from tests.support.rigging import sql, stack_shoe

on_postgres = pytest.mark.parametrize("url", ["postgres"], indirect=True)


def note(number):
    return lambda tx: clicks.record(tx, number, number, 0)


def noted(database):
    return [number for (number,) in sql(database, "SELECT id FROM clicks ORDER BY id")]


@pytest.fixture
def hold():
    """Work that keeps its database thread until the test lets go, as a hung disk would."""

    def hold(tx):
        note(1)(tx)
        hold.began.set()
        hold.let_go.wait(30)

    hold.began, hold.let_go = threading.Event(), threading.Event()
    yield hold
    hold.let_go.set()


async def test_work_that_was_given_up_never_commits(database, hold, monkeypatch):
    monkeypatch.setattr(job, "FINISH_WITHIN_S", 0.2)
    monkeypatch.setattr(database_module, "MAX_BACKGROUND_WAIT_S", 0.5)
    running = asyncio.create_task(database.run(hold))
    assert await asyncio.to_thread(hold.began.wait, 30)
    queued = [database.run(note(2)), *(database.run_in_background(note(n)) for n in range(3, 9))]
    results = await asyncio.gather(running, *queued, return_exceptions=True)
    assert [type(result) for result in results] == [UnavailableError] * 8
    hold.let_go.set()
    await database.run(note(9))
    assert noted(database) == [9]


async def test_work_whose_caller_was_cancelled_never_commits(database, hold):
    running = asyncio.create_task(database.run(hold))
    assert await asyncio.to_thread(hold.began.wait, 30)
    running.cancel()
    await asyncio.wait([running])
    hold.let_go.set()
    await database.run_in_background(note(2))
    assert noted(database) == [2]


@pytest.fixture
async def relayed(database, url, postgres):
    async with Relay(postgres.port) as relay:
        with closing(Database(url.replace(f":{postgres.port}/", f":{relay.port}/"))) as far:
            await far.run(note(1))
            yield relay, far


@on_postgres
async def test_a_commit_that_gets_no_answer_is_unconfirmed(database, relayed, monkeypatch):
    relay, far = relayed
    monkeypatch.setattr(job, "FINISH_WITHIN_S", 1.5)
    relay.stall_after = b"COMMIT"
    with pytest.raises(UnconfirmedError):
        await far.run(note(2))
    assert noted(database) == [1, 2]


@on_postgres
async def test_a_stall_that_leaves_a_lock_behind_is_outlasted(database, relayed):
    relay, far = relayed
    relay.stall_after = b"INSERT"
    await far.run(note(2))
    assert noted(database) == [1, 2]


@on_postgres
async def test_a_transactions_limits_cost_no_round_trip(relayed):
    relay, far = relayed
    relay.sent.clear()
    limit = await far.run(lambda tx: tx.exec_driver_sql("SHOW lock_timeout").scalar())
    assert (limit, len(relay.sent)) == ("2s", len(["BEGIN", "SHOW", "COMMIT"]))


@on_postgres
async def test_a_move_takes_three_round_trips_even_when_it_settles_a_round(relayed):
    relay, far = relayed

    def press(number, action, user_id):
        request = Request(number, 10**12, Place(7, 8), user_id)
        return far.run(lambda tx: count_once(tx, request) or play.press(tx, request, 1, action))

    request = Request(1, 10**12, Place(7, 8), 1)
    await far.run(lambda tx: starting.start(tx, request, StartOptions({}, seats=2)))
    await asyncio.to_thread(stack_shoe, far, 8, "2 3", "10 6", dealer="10 8", then="4")
    for user_id in (1, 2):
        frame, _ = await press(1 + user_id, partial(betting.tap, number=1, chips=5), user_id)
    for number, (user_id, move) in enumerate([(1, Move.HIT), (1, Move.STAY), (2, Move.STAY)], 4):
        relay.sent.clear()
        action = partial(play.move, decision=frame.scene.game.decision, move=move)
        frame, _ = await press(number, action, user_id)
        assert len(relay.sent) == 3
    assert frame.scene.seats[0].round.net == -500


@on_postgres
def test_a_refusal_on_a_connection_that_has_just_died_logs_no_traceback(database, caplog):
    with pytest.raises(ZeroDivisionError), database.transaction() as tx:
        ((pid,),) = tx.rows(Sql("SELECT pg_backend_pid()"), {})
        sql(database, "SELECT pg_terminate_backend(:pid, 5000)", pid=pid)
        raise ZeroDivisionError
    assert ([r.message for r in caplog.records if r.exc_info], noted(database)) == ([], [])


@on_postgres
def test_a_statement_works_after_a_batch_has_failed(database):
    echo = Sql("SELECT CAST(:value AS text)")
    with pytest.raises(UnavailableError, match="division by zero"), database.transaction() as tx:
        tx.send(Sql("SELECT 1 / 0"), {})
        tx.rows(echo, {"value": "never"})
    for value in ("it's a \\ {0} 100%; --", None, -1):
        with database.transaction() as tx:
            assert tx.rows(echo, {"value": value}) == [(value and str(value),)]
            assert tx.rows(Sql("SELECT count(*) FROM pg_prepared_statements"), {}) == [(0,)]


@on_postgres
def test_a_statement_outlasts_a_migration_of_its_columns(database):
    query = Sql("SELECT until_ms FROM breaks WHERE user_id = :user")
    with database.transaction() as tx:
        assert tx.rows(query, {"user": 1}) == []
    sql(database, "ALTER TABLE breaks ALTER until_ms TYPE numeric")
    with database.transaction() as tx:
        assert tx.rows(query, {"user": 1}) == []


@on_postgres
def test_values_are_bound_and_never_part_of_the_text(database):
    query = Sql("SELECT current_query(), (:word)::text, 7::text")
    with database.transaction() as tx:
        found = tx.rows(query, {"word": "secret"})
    assert found == [("SELECT current_query(), ($1)::text, 7::text", "secret", "7")]


@pytest.mark.on_both_databases
def test_braces_and_percent_signs_are_left_alone(database):
    with database.transaction() as tx:
        found = tx.rows(Sql("SELECT '{}', '%s 100%', :number % 4, :number"), {"number": 7})
    assert found == [("{}", "%s 100%", 3, 7)]


@on_postgres
def test_a_batch_larger_than_the_sockets_buffers_goes_through(database):
    echo, long = Sql("SELECT CAST(:value AS text)"), "x" * 1_000_000
    with database.transaction() as tx:
        for _ in range(20):
            tx.send(echo, {"value": long})
        assert tx.rows(echo, {"value": "last"}) == [("last",)]


@on_postgres
@pytest.mark.parametrize(
    ("statement", "value"),
    [("SELECT CAST(:value AS text)", "\0"), ("SELECT pg_terminate_backend(pg_backend_pid())", "")],
)
def test_a_batch_that_is_cut_short_commits_nothing(database, statement, value):
    with pytest.raises(UnavailableError), database.transaction() as tx:
        tx.send(Sql("INSERT INTO clicks (id, at_ms, era) VALUES (1, 0, 2)"), {})
        tx.send(Sql(statement), {"value": value})
    assert noted(database) == []
