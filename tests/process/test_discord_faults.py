"""Discord refuses, stalls or shuts the bot out, and play goes on."""

import asyncio
import signal

import pytest

from tests.support import rigging
from tests.support.discord_server import Fault
from tests.support.rigging import sql
from tests.support.waiting import until


@pytest.mark.parametrize("refusal", [Fault(status=400, code=400001), Fault(status=403, code=9)])
async def test_where_uploads_are_refused_play_goes_on_in_text(server, bots, deal, refusal):
    await bots.start()
    live = await deal("10 9", "10 8")
    server.upload_fault = refusal
    for channel in (live, await deal("10 9", "10 8")):
        click = await server.click(channel, 1, "Stay")
        await channel.shows("Place your bets")
        assert (click.callback, channel.table.has_picture, len(channel.messages)) == (7, False, 1)


async def test_a_stalled_upload_is_acknowledged_in_time_and_shown(server, bots, deal):
    await bots.start()
    channel = await deal("10 5", "10 8", then="4")
    server.upload_fault = Fault(delay_s=3.1)
    assert (await server.click(channel, 1, "Hit")).callback == 6
    await channel.shows("**19**")


@pytest.mark.parametrize("fault", [{"delay_s": 3.1}, {"hang_up": "after"}])
async def test_a_start_whose_answer_stalls_or_goes_unheard_makes_one_table(server, bots, fault):
    await bots.start()
    channel = server.channel()
    server.inject("callback", **fault)
    server.slash(channel, 1, "blackjack start")  # on a busy machine, a deferral is what stalls
    await channel.shows("Place a bet")
    await server.click(channel, 1, "100")
    await channel.shows("bet 100")
    assert len(channel.messages) == 1


async def test_a_message_too_old_to_edit_is_replaced_without_waiting(server, bots, deal):
    await bots.start()
    channel = await deal("10 5", "10 8", then="4")
    old = channel.table.id
    for route in ("callback", "token_edit"):
        server.inject(route, status=429, code=30046, retry_after=25)
    server.click(channel, 1, "Hit")
    await channel.shows("**19**")
    assert (channel.table.id > old, server.calls["token_edit"]) == (True, 1)


async def test_with_no_access_to_the_channel_one_table_works_by_clicks(server, bots, database):
    bot = await bots.start()
    channel = server.channel()
    channel.forbidden = True
    await server.slash(channel, 1, "blackjack-admin settings", bet_seconds=5, turn_seconds=300)
    await server.slash(channel, 1, "blackjack start")
    await server.slash(channel, 1, "blackjack table")
    await until(lambda: len(channel.messages) == 1, 15)
    await server.click(channel, 1, "100")
    server.delete_message(channel.table)
    await channel.shows("▶")  # the deal brings it back

    await bots.stop(bot, signal.SIGTERM)
    await bots.start()  # with no token for the old message, which goes at its next click
    old = channel.table
    rigging.sql(database, "DELETE FROM cooldowns")
    await server.slash(channel, 1, "blackjack table")
    await server.click(channel, 1, "Stay", on=old)
    await until(lambda: len(channel.messages) == 1, 15)
    await channel.shows("Place your bets")


async def test_a_clean_stop_gives_its_leases_up(server, bots, deal, database):
    bot = await bots.start()
    # A new process's first picture can be slow enough to defer the answer, as a lease would.
    await server.slash(server.channel(), 1, "blackjack-admin settings", pictures=False).answer()
    channel = await deal("10 5", "10 8", then="4")
    await server.click(channel, 1, "Hit")
    await bots.stop(bot, signal.SIGTERM)
    assert sql(database, "SELECT writer_until_ms FROM tables") == [(0,)]
    await bots.start()
    assert (await server.click(channel, 1, "Stay")).callback == 7


async def test_an_answer_that_was_given_up_cannot_land_on_a_later_edit(server, bots, deal):
    await bots.start()
    channel, totals = await deal("2 2", "10 8", then="2 3"), []
    server.on_write = lambda message: totals.append(9 if "**9**" in message.text else 6)
    start, decision = channel.table.buttons["Hit"].rsplit(":", 1)
    server.inject("callback", delay_s=2.7)
    server.inject("callback", status=400, times=2)  # so the first is never acknowledged instead
    server.click(channel, 1, "Hit")
    await asyncio.sleep(2.3)
    server.click(channel, 1, custom_id=f"{start}:{int(decision) + 1}")
    await channel.shows("**9**")
    await asyncio.sleep(1)
    assert (totals, "**9**" in channel.table.text) == (sorted(totals), True)


async def test_an_edit_cut_off_with_its_lease_cannot_land_on_the_next(server, bots, deal, database):
    await bots.start()
    channel, totals, sent = await deal("2 2", "10 8", then="2 3"), [], asyncio.Event()
    start, decision = channel.table.buttons["Hit"].rsplit(":", 1)
    server.on_write = lambda message: totals.append("**9**" in message.text)
    server.on_request = lambda line, _: line.startswith("PATCH") and sent.set()
    server.inject("callback", status=404, code=10062)
    server.inject("token_edit", delay_s=3.4)
    server.click(channel, 1, "Hit")
    await asyncio.wait_for(sent.wait(), 15)
    with database.transaction():  # so the lease cannot be renewed, and the edit is cut off
        await asyncio.sleep(2.6)
    server.click(channel, 1, custom_id=f"{start}:{int(decision) + 1}")
    await channel.shows("**9**")
    await asyncio.sleep(1)
    assert totals == sorted(totals)
