"""`forget-me` deletes, but gives nothing. A break is asked about when it matters."""

import pytest

from bot.store.schema import metadata
from tests.support.rigging import sql
from tests.support.room import private


@pytest.mark.on_both_databases
async def test_losing_everything_and_being_forgotten_gives_no_new_chips(room):
    await room.ask(room.alice, "daily")
    await room.deal("10 6", dealer="10 8", bet="all")
    await room.all_stay()
    await room.ask(room.alice, "end")
    for _ in range(2):
        assert "for 90 days" in await room.ask(room.alice, "forget-me")
        await room.forget(room.alice)
        stored = repr([sql(room.database, f"SELECT * FROM {name}") for name in metadata.tables])
        assert str(room.alice.id) not in stored
        await room.start(money=10_000)
        assert "The next daily chips come" in private(await room.click(room.alice, "100"))
        assert "had today's" in await room.ask(room.alice, "daily")
        await room.ask(room.alice, "end")
    await room.wait(86_400)
    assert "**200**" in await room.ask(room.alice, "daily")


async def test_it_is_no_way_out_of_a_take_or_a_ban(room):
    await room.admin("take", player=room.bob, amount=700)
    await room.admin("ban", player=room.bob, reason="Bob")
    await room.forget(room.bob)
    log = await room.admin("log")
    assert "banned someone since forgotten for good." in log and "Bob" not in log
    assert "banned" in await room.ask(room.bob, "daily")
    await room.admin("unban", player=room.bob)
    assert "**500**" in await room.ask(room.bob, "daily")


async def test_winnings_are_deleted_and_the_trace_ends(room):
    await room.admin("give", player=room.alice, amount=5_000)
    await room.admin("set", player=room.bob, amount=0)
    await room.forget(room.alice)
    await room.forget(room.bob)
    assert "**1,200**" in await room.ask(room.alice, "daily")
    sql(room.database, "UPDATE traces SET until_ms = until_ms - 90 * 86400000")
    assert "**1,200**" in await room.ask(room.bob, "daily")
    await room.wait(3_700)
    assert sql(room.database, "SELECT * FROM traces") == []


async def test_a_break_in_mid_hand_asks_first_and_says_what_becomes_of_the_hand(room):
    await room.deal("5 6", dealer="10 8")
    question = await room.slash(room.alice, "break", length="1 year")
    assert "stays as it is, and may lose" in private(question)
    await room.alice.click(question.response, label="Cancel")
    assert "Hit" in room.buttons
    assert "hand" not in await room.ask(room.bob, "break", length="1 week")
    assert "on a break until" in await room.ask(room.bob, "break", length="1 hour")


async def test_a_short_break_between_a_tournaments_rounds_is_asked_about(room):
    await room.deal("10 9", "10 7", dealer="10 8", mode="Tournament", rounds=3)
    await room.all_stay()
    assert "lose your place" in await room.ask(room.alice, "break", length="1 hour")
    assert "forfeited" not in room.text
    assert "on a break" in await room.ask(room.carol, "break", length="1 hour")
