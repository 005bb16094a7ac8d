import asyncio
import signal
from contextlib import closing

import psycopg
import pytest

from bot.store.database import Database
from tests.support.pgbouncer import PGBOUNCER, pooled
from tests.support.relay import Relay
from tests.support.rigging import bankroll

pytestmark = pytest.mark.parametrize("url", ["postgres"], indirect=True)


async def test_with_postgres_frozen_all_are_answered_and_nothing_commits_later(
    server, bots, deal, database, postgres
):
    await bots.start()
    channel = await deal("10 9", "10 8")
    with postgres.frozen():
        click = server.click(channel, 1, "Stay")
        commands = [server.slash(channel, user, "blackjack daily") for user in range(2, 8)]
        for answer in await asyncio.gather(*(each.answer(30) for each in [click, *commands])):
            assert "can't reach my database" in answer
    await server.click(channel, 1, "Stay")
    await channel.shows("**+100**")
    assert [bankroll(database, channel.guild_id, user) for user in range(2, 8)] == [None] * 6


async def test_when_open_connections_stall_the_move_goes_through_a_new_one(
    server, bots, deal, postgres
):
    async with Relay(postgres.port) as relay:
        await bots.start(DATABASE_URL=bots.url.replace(f":{postgres.port}/", f":{relay.port}/"))
        channel = await deal("10 9", "10 8")
        relay.stall_open_connections()
        await server.click(channel, 1, "Stay")
        await channel.shows("**+100**", within_s=30)
    assert "no answer in 3 s" in bots.log


@pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed (Debian: pgbouncer)")
async def test_behind_pgbouncer_limits_hold_and_do_not_leak(server, bots, deal, postgres):
    names = ["lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout"]
    with pooled(postgres, bots.url) as url:
        await bots.start(DATABASE_URL=f"{url}?pgbouncer=true&connection_limit=1")
        channel = await deal("10 9", "10 8")
        with psycopg.connect(url, autocommit=True) as neighbour:
            shown = [neighbour.execute(f"SHOW {name}").fetchone()[0] for name in names]
            assert shown == ["0", "0", "0"]
            assert neighbour.execute("SHOW application_name").fetchone() == ("",)
            neighbour.execute("RESET ALL")
        with closing(Database(url)) as ours, ours.transaction() as tx:
            assert "0" not in [tx.exec_driver_sql(f"SHOW {name}").scalar() for name in names]
        await server.click(channel, 1, "Stay")
        await channel.shows("**+100**")
        status, said = await bots.run("doctor", DATABASE_URL=url)
        assert (status, "hides whether a bot is running. The last click" in said) == (0, True), said


async def test_at_boot_it_waits_for_postgres_and_spends_no_login(server, bots, postgres):
    postgres.crash()
    try:
        bot = bots.launch()
        await bots.prints(bot, "Waiting 1 s for PostgreSQL.*refused")
        assert server.calls.total() == 0
    finally:
        postgres.start()
    await bots.logins(1, bot)
    assert await bots.stop(bot, signal.SIGTERM) == 0


async def test_a_wrong_password_or_database_ends_it(bots):
    (status, said), (other_status, other) = await asyncio.gather(
        bots.run(DATABASE_URL=bots.url.replace("blackjack:", "guarded:")),
        bots.run(DATABASE_URL=bots.url + "_typo"),
    )
    assert (status, "Check the user and password" in said, "hunter2" in said) == (1, True, False)
    assert (other_status, "does not exist" in other) == (1, True), other
