import pytest

from tests.support.rigging import sql
from tests.support.room import private


def notified(room):
    """Whom each request so far was allowed to notify."""
    bodies = [call.json for call in room.env.http_requests if isinstance(call.json, dict)]
    allowed = [body.get("data", body).get("allowed_mentions", {}) for body in bodies]
    assert not any(each.get("parse") or each.get("roles") for each in allowed)
    return [int(user) for each in allowed for user in each.get("users", ())]


@pytest.mark.on_both_databases
async def test_a_slow_player_gets_one_ping_which_goes_when_they_act(room):
    await room.deal("10 9", "10 6", dealer="10 8")
    await room.wait(9)
    assert room.pings == []
    await room.wait(2)
    assert room.pings == [room.alice.id]
    assert f"/{room.table.id}" in room.channel.history()[-1].content
    await room.click(room.carol, "Join")
    await room.wait(5)
    await room.click(room.alice, "Stay")
    assert (room.pings, notified(room)) == ([], [room.alice.id])
    assert sql(room.database, "SELECT 1 FROM pings UNION SELECT 1 FROM litter") == []


async def test_a_ping_goes_at_the_timeout_and_split_hands_get_no_second(room):
    await room.deal("8 8", "A K", dealer="10 8", then="10 10", rules="Vegas")
    await room.click(room.alice, "Split")
    await room.wait(30)
    assert room.pings == []
    await room.wait(60)
    assert (notified(room), len(room.channel.history())) == ([room.alice.id], 1)


async def test_nobody_is_pinged_alone_or_for_a_bet(room):
    await room.deal("10 9", dealer="10 8")
    await room.wait(15)
    await room.all_stay()
    await room.click(room.bob, "10")
    await room.wait(19)
    assert notified(room) == []


async def test_together_only_those_yet_to_act_are_pinged(room):
    await room.deal("10 9", "10 6", "10 5", dealer="10 8", pace="Together")
    await room.click(room.bob, "Stay")
    await room.wait(11)
    await room.click(room.carol, "Stay")
    assert (room.pings, sorted(notified(room))) == ([room.alice.id], [room.alice.id, room.carol.id])


async def test_a_ping_is_not_repeated_or_left_behind_by_a_restart(room):
    await room.deal("10 9", "10 6", dealer="10 8")
    await room.wait(11)
    await room.restart()
    await room.click(room.carol, "Join")
    await room.wait(3)
    await room.click(room.alice, "Stay")
    assert (room.pings, notified(room)) == ([], [room.alice.id])


async def test_a_ping_that_could_not_be_deleted_goes_when_discord_is_back(room):
    await room.deal("10 9", "A K", dealer="10 8", rules="Vegas")
    await room.wait(11)
    room.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    await room.click(room.alice, "Stay")
    assert room.pings == [room.alice.id]
    await room.wait(10)
    assert room.pings == []


async def test_a_player_turns_their_own_pings_off_and_on(room):
    await room.deal("2 2", "10 6", dealer="10 8", then="2 2")
    await room.wait(11)
    ping = room.channel.history()[-1]
    assert "won't ping you" in private(await room.alice.click(ping, label="Turn my pings off"))
    await room.click(room.alice, "Hit")
    await room.wait(11)
    assert room.pings == []
    more = await room.click(room.alice, "More")
    await room.alice.click(more.response, label="Turn my pings on")
    await room.click(room.alice, "Hit")
    await room.wait(11)
    assert (room.pings, "I'll ping you" in private(more)) == ([room.alice.id], True)


async def test_a_manager_turns_pings_off_at_open_tables_too(room):
    await room.deal("10 9", "10 6", dealer="10 8")
    assert "Pings: **off**" in await room.admin("settings", pings=False)
    await room.wait(29)
    assert notified(room) == []


async def test_a_ping_goes_when_its_move_closes_the_table(room):
    await room.deal("10 9", "10 7", dealer="10 8", mode="Tournament", rounds=1)
    await room.click(room.alice, "Stay")
    await room.wait(12)
    assert room.pings == [room.bob.id]
    await room.click(room.bob, "Stay")
    assert room.pings == []
