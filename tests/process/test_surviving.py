import asyncio
import re
import resource
import signal

import pytest

from tests.support.rigging import bankroll, sql
from tests.support.waiting import until

both = pytest.mark.on_both_databases


@both
async def test_after_kill_9_the_table_goes_on_and_its_message_catches_up(server, bots, deal):
    bot = await bots.start()
    channel = await deal("10 5", "10 8", then="4")
    waiting = server.channel()
    await server.slash(waiting, 2, "blackjack start")
    modal = await server.click(waiting, 2, "Bet…")

    server.inject("callback", delay_s=1, status=500)
    calls = server.calls["callback"]
    server.click(channel, 1, "Hit")
    while server.calls["callback"] == calls:  # committed, and about to be shown
        await asyncio.sleep(0.01)
    await bots.stop(bot)
    assert "4♠" not in channel.table.text

    await bots.start()
    await channel.shows("`10♠ 5♠ 4♠`")
    await server.click(channel, 1, "Stay")
    await channel.shows("**+100**")
    await server.submit(modal, 2, amount="1k")
    await waiting.shows("bet 1,000")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_lets_the_move_in_flight_finish(server, bots, deal, how):
    bot = await bots.start()
    channel = await deal("10 9", "10 8")
    await server.click(channel, 1, "Hint").answer()  # so that the coach's process is running
    server.inject("callback", delay_s=0.3, status=503)
    calls = server.calls["callback"]
    server.click(channel, 1, "Stay")
    while server.calls["callback"] == calls:
        await asyncio.sleep(0.01)
    bot.send_signal(how)  # hosts may repeat it
    assert await bots.stop(bot, how) == 0
    assert "**+100**" in channel.table.text
    assert "Stopped." in bots.log


@both
async def test_a_click_delivered_to_two_processes_counts_once(server, bots, deal):
    old, new = bots.launch(), bots.launch()
    await bots.logins(2, old, new)
    channel = await deal("2 2", "10 8", then="2 3 4 6")
    for total in (6, 9, 13):
        await server.click(channel, 1, "Hit")
        await channel.shows(f"**{total}** · bet")
    first_message = channel.table.id
    await server.slash(channel, 1, "blackjack table")
    assert channel.table.id > first_message
    assert await bots.stop(old, signal.SIGTERM) == 0
    await server.click(channel, 1, "Hit")
    await channel.shows("**19**")
    await server.click(channel, 1, "Stay")
    await channel.shows("**+100**")
    # If the process that stopped had the old copy to delete, the other's next sweep finds it.
    await until(lambda: first_message not in channel.messages, 40)
    assert len(channel.messages) == 1


async def test_a_slow_edit_is_never_overtaken(server, bots, deal):
    await bots.start()
    channel, totals = await deal("2 2", "10 8", then="2 3"), []
    server.on_write = lambda message: totals.extend(
        re.findall(r"\*\*(\d+)\*\* · bet", message.text)
    )
    start, decision = channel.table.buttons["Hit"].rsplit(":", 1)
    server.inject("callback", delay_s=1)
    first = server.click(channel, 1, "Hit")
    await asyncio.sleep(0.3)
    second = await server.click(channel, 1, custom_id=f"{start}:{int(decision) + 1}")
    await channel.shows("**9**")
    assert (first.callback, second.callback, totals) == (7, 6, ["6", "9"])


async def test_the_message_recovers_from_each_failure_of_discord(server, bots, deal):
    await bots.start()
    channel = await deal("2 2", "10 8", then="2 2 2 2 2 2 2")
    too_late = ("callback", {"status": 404, "code": 10062})
    expired = ("token_edit", {"status": 401, "code": 50027})
    trials = [
        [("callback", {"status": 429})],
        [("callback", {"status": 502})],
        [("callback", {"hang_up": "before"})],
        [("callback", {"hang_up": "after"})],
        [too_late, expired, ("edit", {"status": 503})],
        [too_late, expired, *[("edit", {"status": 429, "code": 30046})] * 5],
    ]
    for total, faults in zip(range(6, 18, 2), trials, strict=True):
        for route, fault in faults:
            server.inject(route, **fault)
        server.click(channel, 1, "Hit")
        await channel.shows(f"**{total}** · bet")
        await asyncio.sleep(0.1)
    logins = server.gateway.logins
    await server.gateway.drop()
    await bots.logins(logins + 1)
    await server.click(channel, 1, "Hit")
    await channel.shows("**18**")


async def refused_then_taken(server, channel, database, mend):
    click = await server.click(channel, 1, "Stay")
    assert "that move was not taken" in await click.answer()
    mend()
    assert "▶" in channel.table.text
    await server.click(channel, 1, "Stay")
    await channel.shows("**+100**")
    database.disconnect()
    assert bankroll(database, channel.guild_id, 1) == 1100


@both
async def test_with_the_database_locked_the_move_is_not_taken(server, bots, deal, database):
    await bots.start()
    channel = await deal("10 9", "10 8")
    with database.transaction() as tx:
        tx.exec_driver_sql("UPDATE wallets SET balance = balance")
        await refused_then_taken(server, channel, database, tx.rollback)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_with_the_disk_full_the_move_is_not_taken(server, bots, deal, database):
    bot = await bots.start()
    channel = await deal("10 9", "10 8")
    size = database.file.with_name(database.file.name + "-wal").stat().st_size
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    await refused_then_taken(
        server, channel, database, lambda: resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    )


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_with_postgres_down_the_move_is_not_taken(server, bots, deal, database, postgres):
    await bots.start()
    channel = await deal("10 9", "10 8")
    postgres.crash()
    await refused_then_taken(server, channel, database, postgres.start)


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_a_redeploy_onto_an_empty_disk_keeps_the_chips(server, bots, deal, tmp_path):
    host = {"DYNO": "worker.1", "DATABASE_URL": bots.url + "?sslmode=prefer&channel_binding=prefer"}
    bot = await bots.start(**host)
    channel = await deal("10 9", "10 8")
    await server.click(channel, 1, "Stay")
    await bots.stop(bot)
    bots.folder = tmp_path / "empty"
    bots.folder.mkdir()
    await bots.start(**host)
    assert "**1,100**" in await server.slash(channel, 1, "blackjack balance").answer()


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_each_shard_process_keeps_to_its_own_tables(server, bots, deal, database):
    even, odd = (bots.launch(SHARD_COUNT="2", SHARD_IDS=shard) for shard in "01")
    await bots.logins(2, even, odd)
    theirs, ours = [await deal("10 9", "10 8", guild_id=guild << 22) for guild in (2, 3)]
    await bots.stop(even)
    await bots.stop(odd)
    sql(database, "UPDATE tables SET deadline_ms = 1, writer_until_ms = 0")
    await bots.start(SHARD_COUNT="2", SHARD_IDS="1")
    await server.click(ours, 1, "Stay")
    await ours.shows("**+100**")
    assert sql(database, "SELECT channel_id FROM tables WHERE deadline_ms = 1") == [(theirs.id,)]


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_a_message_deleted_during_an_outage_comes_back(
    server, bots, deal, database, postgres
):
    await bots.start()
    channel = await deal("10 9", "10 8")
    postgres.crash()
    server.delete_message(channel.table)
    await asyncio.sleep(0.3)
    postgres.start()
    database.disconnect()
    assert "`10♠ 9♠`" in await channel.shows("▶")


async def test_a_kill_in_the_middle_of_a_repost_leaves_one_table(server, bots, deal):
    bot = await bots.start()
    channel = await deal("2 2", "10 8", then="2")
    await bots.stop(bot, signal.SIGTERM)
    bot = await bots.start()  # which has not just posted, and so may repost at once
    await server.click(channel, 1, "Hit")
    await channel.shows("**6**")
    for _ in range(8):
        server.chatter(channel)
    old = channel.table
    server.on_write = lambda message: message is old or bot.kill()
    await server.click(channel, 1, "Stay")
    await asyncio.to_thread(bot.wait, 15)
    assert len(channel.messages) == 2
    await bots.start()
    await until(lambda: old.id not in channel.messages, 40)
    assert (len(channel.messages), "**-100**" in channel.table.text) == (1, True)


async def test_a_ping_whose_sender_was_killed_is_still_taken_away(server, bots, database):
    process, channel = await bots.start(), server.channel()
    await server.slash(channel, 1, "blackjack-admin settings", turn_seconds=5)
    await server.slash(channel, 1, "blackjack start", players=2)
    await channel.shows("Place a bet")
    server.on_request = lambda line, _: line.startswith("POST /channels") and process.kill()
    for user in (1, 2):
        await server.click(channel, user, "10")
    await asyncio.to_thread(process.wait, 30)
    assert [m.body["content"][:4] for m in channel.messages.values() if not m.text] == ["<@1>"]
    ping = max(channel.messages)
    server.on_request = lambda line, _: None
    server.inject("post", status=429, code=30046)  # the first search fails
    await bots.start()
    await server.click(channel, 1, "Stay")
    await until(lambda: ping not in channel.messages, 30)
