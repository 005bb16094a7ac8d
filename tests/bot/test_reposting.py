import pytest

from bot.casino.table import reposts
from bot.clock import now_ms
from bot.publisher.lease import Lease
from bot.store import tables
from bot.store.errors import BusyError
from tests.support.rigging import sql
from tests.support.room import private


async def chat(room, lines):
    for _ in range(lines):
        await room.carol.send(room.channel, "chatter")


def tables_shown(room):
    return [place for place, each in enumerate(room.channel.history()) if each.author.bot]


async def buried_hand(room):
    await room.admin("settings", turn_seconds=300)
    await room.deal("2 2", dealer="10 8", then="2 2 2 2")
    await room.wait(15)
    await chat(room, 8)


@pytest.mark.on_both_databases
async def test_a_buried_table_comes_down_at_its_next_change_and_leaves_no_copy(room):
    await room.deal("2 2", dealer="10 8", then="2 2 2 2")
    await room.wait(15)
    await chat(room, 7)
    await room.click(room.alice, "Hit")
    await chat(room, 1)
    assert tables_shown(room) == [0]
    assert (await room.click(room.alice, "Hit")).acknowledged
    assert (tables_shown(room), "**8**" in room.text) == ([8], True)

    await chat(room, 8)
    await room.click(room.alice, "Hit")
    assert tables_shown(room) == [8], "not twice in 15 s"
    await room.wait(30)
    assert (tables_shown(room), "timed out" in room.text) == ([16], True)
    assert not room.env.bot.intents.message_content


async def test_a_manager_can_turn_it_off(room):
    await buried_hand(room)
    await room.admin("settings", repost=False)
    await room.click(room.alice, "Hit")
    assert (tables_shown(room), "**6**" in room.text) == ([0], True)


async def test_neither_a_daily_nor_an_idle_close_brings_it_down(room):
    await room.deal("10 9", dealer="10 8")
    await room.all_stay()
    await room.wait(15)
    await chat(room, 8)
    await room.ask(room.alice, "daily")
    await room.wait(600)
    assert (tables_shown(room), "nobody was playing" in room.text) == ([0], True)


@pytest.mark.parametrize("status", [403, 503])
async def test_if_it_cannot_be_posted_the_old_message_goes_on(room, status):
    await buried_hand(room)
    room.env.inject_error("POST", "/channels/*/messages", status=status, times=None)
    await room.click(room.alice, "Hit")
    assert "**6**" in room.text
    await room.wait(60)
    assert (tables_shown(room), sql(room.database, "SELECT * FROM litter")) == ([0], [])


async def test_an_old_copy_that_could_not_be_deleted_goes_after_a_restart(room):
    await buried_hand(room)
    for route in ("/channels/*/messages/*", "/webhooks/*/*/messages/@original"):
        room.env.inject_error("DELETE", route, status=503)
    await room.click(room.alice, "Hit")
    assert tables_shown(room) == [0, 9]
    await room.restart(down_s=5)
    assert tables_shown(room) == [8]


async def test_a_repost_that_one_player_causes_does_not_void_anothers_tap(room):
    await room.admin("settings", turn_seconds=300)
    await room.deal("2 2", "3 3", dealer="10 8", then="2 4 5", pace="Together")
    await room.wait(15)
    await chat(room, 8)
    old, hit = room.env.backend.get_message(room.channel.id, room.table.id), room.buttons["Hit"]
    await room.click(room.alice, "Hit")
    await room.press((room.bob, hit), message=old)
    assert (room.table.id != old.id, "**10**" in room.line(room.bob)) == (True, True)
    (late,) = await room.press((room.bob, hit), message=old)
    assert "had moved on" in private(late) and "old message" in private(late)


async def test_a_repost_that_a_crash_cut_short_outlasts_a_busy_database(room, monkeypatch):
    await buried_hand(room)
    old = room.table.id
    with room.database.transaction() as tx:
        reposts.begin(tx, tables.open_in_channel(tx, room.channel.id), old, now_ms() - 10_000)

    async def busy(_):
        raise BusyError

    with monkeypatch.context() as patch:
        patch.setattr(Lease, "renew", busy)
        await room.wait(10)
    await room.wait(10)
    assert (tables_shown(room), room.table.id > old) == ([8], True)


async def test_an_onlooker_who_keeps_asking_for_the_table_costs_nobody_a_tap(room):
    await room.deal("2 2", dealer="10 8", then="2 2 2 2")
    old, posted = room.env.backend.get_message(room.channel.id, room.table.id), set()
    for _ in range(4):
        await room.slash(room.bob, "table")
        await room.wait(4)
        posted.add(room.table.id)
        await room.press((room.alice, room.buttons["Hit"]), message=old)
    assert (len(posted), "**12**" in room.text) == (1, True)


async def test_reposts_are_limited_but_a_seated_players_first_always_works(room):
    await room.admin("ban", player=room.carol)
    await room.deal("2 2", dealer="10 8")
    assert "banned" in await room.ask(room.carol, "table")
    assert not (await room.slash(room.bob, "table")).ephemeral
    assert "just brought down" in await room.ask(room.manager, "table")
    assert not (await room.slash(room.alice, "table")).ephemeral
    assert "just brought down" in await room.ask(room.alice, "table")
