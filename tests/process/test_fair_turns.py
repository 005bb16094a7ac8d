"""No outage, loud or silent, and no step of the clock costs anyone a turn."""

import asyncio

import pytest

from tests.support.rigging import sql

YEAR_S = 365 * 86_400


@pytest.fixture
async def short_turn(server, bots, deal):
    """A hand dealt with eight seconds to play it."""
    bots.step_clock(0)
    await bots.start()
    await server.slash(server.channel(), 1, "blackjack-admin settings", turn_seconds=8).answer()
    return await deal("10 5", "10 8", then="4")


async def still_theirs(server, channel):
    assert "timed out" not in channel.table.text
    server.click(channel, 1, "Hit")
    await channel.shows("**19**")


async def test_a_silent_network_costs_no_turn_and_then_time_runs_again(server, short_turn):
    server.gateway.silent = True
    await asyncio.sleep(11)
    server.gateway.silent = False
    await still_theirs(server, short_turn)
    await short_turn.shows("timed out", within_s=40)


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_a_frozen_database_costs_no_turn(server, short_turn, postgres, database):
    channel = short_turn
    await asyncio.gather(
        *(server.slash(channel, n, "blackjack balance").answer() for n in range(9))
    )
    with postgres.frozen():
        answer = asyncio.create_task(server.slash(channel, 1, "blackjack balance").answer(12))
        await asyncio.sleep(12)
        assert "can't reach my database" in await answer
    await asyncio.sleep(2)
    await still_theirs(server, channel)


@pytest.mark.parametrize("steps", [[-3_600], [YEAR_S, 0]], ids=["back", "ahead and back"])
async def test_play_goes_on_when_the_clock_steps(server, bots, short_turn, database, steps):
    channel = short_turn
    for step in steps:
        bots.step_clock(step)
        assert "Here are" in await server.slash(channel, 1, "blackjack daily").answer()
        await asyncio.sleep(0.5)
    await still_theirs(server, channel)
    await channel.shows("timed out", within_s=40)
    assert len(sql(database, "SELECT * FROM ledger WHERE kind = 'opening'")) == 1
