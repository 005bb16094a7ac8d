"""The right person wins a season, and only that person."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.casino.economy import bankrolls
from bot.features.seasons import ending, rules
from bot.store import ledger, wallets
from bot.store.schema import metadata
from tests.support.pages import tap
from tests.support.rigging import chores_left, sql
from tests.support.room import lit
from tests.support.seasons import announcements, holders, play, set_up

ROLES = "/guilds/*/members/*/roles/*"


async def podium(room):
    await room.confirm("end-season")
    return [line for line in announcements(room)[-1].splitlines() if line.startswith("**#")]


async def standing(room, member):
    return await room.ask(member, "leaderboard", by="This season")


async def crowned(room):
    role = room.role("Champion")
    await set_up(room, champion_role=role)
    return role


async def test_dailies_gifts_and_an_opening_bankroll_are_not_winnings(room):
    await set_up(room)
    await play(room, {room.alice: 50, room.bob: 1})
    await room.ask(room.bob, "daily")
    await room.admin("give", player=room.bob, amount=9_000)
    await play(room, {room.carol: -1}, money=10_000)
    assert room.bankroll(room.carol) == 9_999
    assert await podium(room) == ["**#1** Alice · +50", "**#2** Bob · +1", "**#3** Carol · -1"]
    assert "Ranked by net winnings" in announcements(room)[0]


async def test_a_place_takes_twenty_rounds_and_the_board_says_how_many_are_left(room):
    await play(room, {room.alice: 100, room.bob: 500})
    assert await standing(room, room.alice) == (
        "**You need 19 more rounds for a place in season 1**\nNobody has a place yet.\n"
        "-# Ranked by net winnings at the tables. A place takes 20 rounds.\n"
        "-# This season runs until a manager ends it."
    )
    assert "**#2** Alice" in await room.ask(room.alice, "leaderboard", by="Net winnings")
    assert "no champion, since a place takes 20 rounds" in await room.admin("end-season")
    await set_up(room, season_rounds=2)
    await play(room, {room.alice: 1})
    assert (await standing(room, room.alice)).startswith("**You're #1 in season 1**")
    assert "1 more round for" in await standing(room, room.bob)
    assert await podium(room) == ["**#1** Alice · +101"]
    assert await podium(room) == []
    assert "no champion" in announcements(room)[1]


async def test_the_views_lead_to_each_other_and_home(room):
    await set_up(room)
    await play(room, {room.alice: 100, room.bob: 100})
    await room.admin("rewards", season="Monthly")
    page = (await room.slash(room.bob, "leaderboard")).response
    assert list(lit(page)) == ["Share", "This season", "Net winnings", "Home"]
    text = await tap(room.bob, page, "Net winnings", "Bankroll", "This season")
    assert "A tie goes to" in text and "This season ends <t:1769904000:R>" in text
    await room.bob.click(page, label="Share")
    shared = room.channel.history()[-1].content
    assert shared.startswith("**Season 1**\n**#1** Bob · +100") and "(you)" not in shared
    assert "This season" in lit((await room.slash(room.bob, "leaderboard", season=1)).response)
    await room.confirm("end-season")
    (posted,) = (each for each in room.channel.history() if "is over!" in each.content)
    page = (await room.carol.click(posted, label="This season")).response
    assert "**#1** Alice · +100" in await tap(room.carol, page, "Past seasons")
    assert list(lit(page)) == ["This season", "Home"]


@pytest.mark.on_both_databases
async def test_of_equals_more_rounds_win_and_then_the_first_to_get_there(room):
    role = await crowned(room)
    await play(room, {room.carol: 100, room.alice: 50})
    await play(room, {room.bob: 100})
    await play(room, {room.alice: 50})
    await room.ask(room.carol, "daily")  # which is no change in her winnings
    assert "You're #2" in await standing(room, room.bob)
    assert [line.split()[1] for line in await podium(room)] == ["Alice", "Carol", "Bob"]
    assert holders(room, role) == [room.alice.id]


async def test_a_season_keeps_its_measure_once_it_has_been_played_in(room):
    await set_up(room)
    await room.admin("give", player=room.bob, amount=500)
    await play(room, {room.alice: 100, room.bob: 1})
    await set_up(room, season_ranks="Bankroll")
    assert "The next season will rank bankrolls." in await standing(room, room.bob)
    assert (await podium(room))[0] == "**#1** Alice · +100"
    await room.admin("give", player=room.bob, amount=500)
    await play(room, {room.alice: 100, room.bob: 1})
    await set_up(room, season_ranks="Net winnings")
    assert "The next season will rank net winnings." in await standing(room, room.bob)
    assert (await podium(room))[0] == "**#1** Bob · 1,501"
    assert "Alice · +100" in await room.ask(room.bob, "leaderboard", season=1)


@pytest.mark.on_both_databases
async def test_being_forgotten_wipes_winnings_but_not_this_seasons_losses(room):
    await set_up(room)
    await play(room, {room.alice: -300, room.bob: 300, room.carol: -5})
    for member in (room.alice, room.bob, room.carol):
        await room.forget(member)
    stored = repr([sql(room.database, f"SELECT * FROM {name}") for name in metadata.tables])
    assert str(room.alice.id) not in stored
    await play(room, {room.alice: 100, room.bob: 10})
    await room.forget(room.alice)
    await play(room, {room.alice: 100})
    assert await podium(room) == ["**#1** Bob · +10", "**#2** Alice · -100"]
    await play(room, {room.carol: 1})
    assert await podium(room) == ["**#1** Carol · +1"]


async def test_a_banned_leader_gives_way_to_the_runner_up(room):
    role = await crowned(room)
    await play(room, {room.alice: 500, room.bob: 100})
    await room.admin("ban", player=room.alice)
    assert "no place while you're banned" in await standing(room, room.alice)
    assert (await podium(room), holders(room, role)) == (["**#1** Bob · +100"], [room.bob.id])


async def test_a_champion_is_without_the_role_for_as_long_as_they_are_banned(room):
    role = await crowned(room)
    await play(room, {room.alice: 500, room.bob: 100})
    await podium(room)
    await room.admin("ban", player=room.alice)
    assert holders(room, role) == [] and ("crown",) not in chores_left(room.database)
    await room.admin("unban", player=room.alice)
    assert holders(room, role) == [room.alice.id]
    await room.admin("ban", player=room.alice, length="1 hour")
    assert holders(room, role) == []
    await room.wait(3_610)
    assert holders(room, role) == [room.alice.id]


@pytest.mark.parametrize("plays_on", [True, False])
async def test_a_leader_who_leaves_and_comes_back_wins(room, plays_on):
    await set_up(room)
    await play(room, {room.bob: 500, room.alice: 100})
    room.guild.remove_member(room.bob)
    await room.wait(7 * 3_600)
    assert "Bob" not in await standing(room, room.alice)
    back = room.members[room.bob.id] = room.guild.add_member(room.bob.user)
    await room.wait(1)
    if plays_on:
        await play(room, {back: -1})
        assert "**#1** Bob" in await standing(room, room.alice)
    assert (await podium(room))[0].startswith("**#1** Bob")


async def test_nobody_is_crowned_until_discord_has_said_who_is_here(room, monkeypatch):
    monkeypatch.setattr(ending, "_ARCHIVED", 1)
    await set_up(room)
    await play(room, {room.carol: 500, room.bob: 300, room.alice: 100})
    for leaver in (room.bob, room.carol):
        room.guild.remove_member(leaver)
    room.env.inject_error("GET", "/guilds/*/members/*", status=503, times=2)
    await room.confirm("end-season")
    assert announcements(room) == []
    await room.wait(30)
    assert "**#1** Alice" in announcements(room)[0]


@pytest.mark.parametrize("method", ["DELETE", "PUT"])
async def test_a_refused_role_change_never_makes_two_champions_and_is_tried_again(room, method):
    role = await crowned(room)
    await play(room, {room.alice: 100})
    await podium(room)
    await play(room, {room.bob: 100})
    room.env.inject_error(method, ROLES, status=403, code=50013, times=2)
    await podium(room)
    assert holders(room, role) == ([room.alice.id] if method == "DELETE" else [])
    await room.wait(60)
    assert (holders(room, role), chores_left(room.database)) == ([room.bob.id], [])
    assert (await room.admin("log")).count("could not pass on") == 1


async def test_a_bet_that_is_not_dealt_is_returned(room):
    await set_up(room)
    await play(room, {room.alice: 10, room.bob: 100})
    await room.start()
    room.stack("A K", dealer="10 8")
    await room.bet(room.alice, 1_000)
    await room.confirm("end-season")
    assert "The season ended" in room.text and "returned" in room.text
    await room.wait(30)
    assert "**#1** Bob · +100\n**#2** Alice · +10" in announcements(room)[0]


async def test_a_bet_that_waits_for_the_next_round_is_not_dealt(room):
    await set_up(room)
    await room.deal("10 9", dealer="10 8")
    await room.press(
        (room.bob, f"bj:chips:{sql(room.database, 'SELECT id FROM tables')[0][0]}:2:50")
    )
    assert room.bob.mention in room.text
    await room.confirm("end-season")
    assert "The season is ending" in await standing(room, room.bob)
    await room.all_stay()
    await room.wait(30)
    staked = "SELECT count(*) FROM ledger WHERE kind = 'stake' AND user_id = :user"
    assert sql(room.database, staked, user=room.bob.id) == [(0,)]
    assert "**#1** Alice · +100\n-#" in announcements(room)[0]


async def test_the_reset_waits_for_a_stake_that_slipped_in(room):
    await set_up(room)
    await room.deal("10 9", dealer="10 8", bet=900)
    sql(
        room.database,
        "INSERT INTO seasons VALUES (:g, 1, 1, 5, 0, 'resetting', 'en-US', 'net')",
        g=room.guild.id,
    )
    with room.database.transaction() as tx:
        assert not ending.reset_some(tx, room.guild.id, 1)
    assert room.bankroll(room.alice) == 100
    assert "**Season 1** · ended" in await standing(room, room.bob)


async def test_chips_spent_away_from_a_table_leave_net_winnings_alone(room):
    await set_up(room)
    await play(room, {room.alice: 100})
    with room.database.transaction() as tx:
        wallet = bankrolls.ensure_wallet(tx, room.guild.id, room.alice.id, 0, 1)
        ledger.post(tx, wallet, ledger.Kind.TAKE, 1, to_wallet=-50_000)
        wallets.save_statistics(tx, wallet)
    assert await podium(room) == ["**#1** Alice · +100"]


@pytest.mark.parametrize(
    ("zone", "now", "end"),
    [
        ("Asia/Tokyo", "2026-01-31T14:59Z", "2026-01-31T15:00Z"),
        ("Asia/Tokyo", "2026-01-31T15:00Z", "2026-02-28T15:00Z"),
        ("America/New_York", "2026-03-01T05:00Z", "2026-04-01T04:00Z"),  # the clocks go forward
        ("UTC", "2026-12-15T00:00Z", "2027-01-01T00:00Z"),
    ],
)
def test_a_month_ends_at_the_servers_own_midnight(zone, now, end):
    now_ms, end_ms = (int(datetime.fromisoformat(each).timestamp()) * 1000 for each in (now, end))
    assert rules.month_end_ms(ZoneInfo(zone), now_ms) == end_ms


async def test_a_new_time_zone_moves_the_end_by_hours_and_never_by_a_month(room):
    await room.admin("rewards", season="Monthly")
    for zone, hours in (("Asia/Tokyo", -9), ("America/Los_Angeles", 8)):
        await room.admin("settings", timezone=zone)
        with room.database.transaction() as tx:  # when it is still December in Los Angeles
            rules.end_if_due(tx, room.guild.id, 1_767_225_600_000)
        assert f"<t:{1_769_904_000 + hours * 3_600}:R>" in await standing(room, room.bob)


async def test_a_new_time_zone_does_not_end_the_season_on_the_spot(room):
    await room.admin("rewards", season="Monthly")
    ((ends_ms,),) = sql(room.database, "SELECT ends_ms FROM seasons")
    await room.env.bot.finish()
    await room.env.advance_time(ends_ms / 1000 - room.env.now().timestamp() - 8 * 3_600)
    await room.restart()
    await room.admin("settings", timezone="Asia/Tokyo")  # where the month is over
    await room.wait(10)
    assert sql(room.database, "SELECT number, ends_ms FROM seasons") == [(1, ends_ms)]


async def test_nobody_else_is_called_champion_if_the_winner_is_forgotten_before_the_post(room):
    await set_up(room)
    await play(room, {room.alice: 500, room.bob: 100})
    room.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await room.confirm("end-season")
    await room.forget(room.alice)
    await room.wait(120)
    (said,) = announcements(room)
    assert "**#2** Bob" in said and "champion" not in said and "badge" not in said
