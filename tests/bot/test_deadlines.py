"""No outage costs a turn, and a click that races its deadline plays one hand."""

import pytest

from bot.casino.table import lifecycle
from bot.clock import now_ms
from tests.support.rigging import sql
from tests.support.room import private


async def test_a_turn_that_ran_out_while_the_bot_was_down_gets_its_time_again(room):
    await room.deal("10 9", dealer="10 8")
    await room.restart(down_s=3600)
    await room.wait(29)
    assert room.line(room.alice).startswith("▶")
    await room.wait(1)
    assert room.bankroll(room.alice) == 1100


async def test_an_idle_table_outlasts_a_long_outage(room):
    await room.start()
    await room.restart(down_s=3600)
    await room.click(room.alice, "100")
    assert "bet 100" in room.text


@pytest.mark.on_both_databases
async def test_a_stay_that_beats_its_deadline_leaves_the_next_seat_a_whole_turn(room):
    await room.deal("10 9", "10 6", dealer="10 8")
    ((table_id, deadline_ms),) = sql(room.database, "SELECT id, deadline_ms FROM tables")
    await room.wait(29.9)
    await room.click(room.alice, "Stay")
    with room.env.time_context(), room.database.transaction() as tx:
        lifecycle.expire(
            tx, table_id, deadline_ms, now_ms(), playable_since=0
        )  # it was already on its way
    await room.wait(29.9)
    assert room.line(room.bob).startswith("▶")


async def test_a_stay_that_loses_to_its_deadline_does_not_play_the_next_hand(room):
    await room.deal("8 8", dealer="10 8", then="10 3", rules="Vegas")
    await room.click(room.alice, "Split")
    stay = room.buttons["Stay"]
    await room.wait(30)
    assert "moved on" in private(*await room.press((room.alice, stay)))
    assert "▶" in room.text


async def test_no_turn_runs_out_while_the_gateway_is_down(room):
    await room.deal("10 9", dealer="10 8")
    with room.env.time_context():
        await room.env.bot.on_shard_disconnect(0)
        await room.wait(100)
        await room.env.bot.on_shard_resumed(0)
    assert room.line(room.alice).startswith("▶")
    await room.wait(30)
    assert room.bankroll(room.alice) == 1100


async def test_another_shards_outage_does_not_stop_this_tables_clock(room):
    await room.deal("10 9", dealer="10 8")
    await room.env.bot.on_shard_disconnect(5)
    await room.wait(30)
    assert room.bankroll(room.alice) == 1100


async def test_a_hand_that_can_never_be_shown_gets_more_time_but_not_for_ever(room):
    await room.start()
    room.stack("10 9", dealer="10 8")
    await room.click(room.alice, "100")
    await room.restart()
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    await room.wait(20 + 149)
    assert room.bankroll(room.alice) == 900
    await room.wait(1)
    assert room.bankroll(room.alice) == 1100


async def test_after_five_minutes_without_discord_the_table_catches_up_and_no_turn_is_lost(room):
    await room.start()
    room.stack("10 9", dealer="10 8")
    await room.click(room.alice, "100")
    room.env.inject_error("PATCH", "*", status=503, times=None)
    await room.wait(300)
    room.env.backend.faults.clear()
    await room.wait(17)
    assert room.line(room.alice).startswith("▶")
    await room.wait(13)
    assert room.bankroll(room.alice) == 900
    await room.wait(30)
    assert room.bankroll(room.alice) == 1100


async def test_no_turn_runs_out_while_the_api_is_down_though_the_gateway_is_up(room):
    await room.deal("10 9", dealer="10 8")
    room.env.inject_error("*", "*", status=503, times=None)
    await room.wait(100)
    assert room.bankroll(room.alice) == 900
