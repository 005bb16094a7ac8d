import discord
import pytest

from bot.features.seasons import ending
from tests.support.rigging import chores_left, sql
from tests.support.room import private
from tests.support.seasons import announcements, holders, set_up


@pytest.fixture(autouse=True)
async def by_bankroll(room):
    await set_up(room, season_ranks="Bankroll")


async def play(room, *hands):
    await room.deal(*hands, dealer="10 8")
    await room.all_stay()


@pytest.mark.on_both_databases
async def test_a_season_is_announced_and_archived_and_everyone_starts_afresh(room, monkeypatch):
    monkeypatch.setattr(ending, "_BATCH", 2)
    await play(room, "10 9", "10 6", "10 9")
    await room.admin("give", player=room.manager, amount=5_000)  # who has not played
    assert "hasn't ended" in await room.ask(room.bob, "leaderboard", season=1)
    question = await room.manager.slash(room.channel, "blackjack-admin end-season")
    await room.manager.click(question.response, label="End the season")
    assert announcements(room) == [
        "🏆 **Season 1 is over!** Alice is the champion.\n"
        "**#1** Alice · 1,100\n**#2** Carol · 1,100\n**#3** Bob · 900\n"
        "-# Ranked by bankroll, in which daily chips, gifts and prizes count. A tie goes to "
        "whoever played more rounds, and then to whoever got there first.\n"
        "🏅 Alice earns a badge: **Top of the table**\n"
        "Everyone starts the next with 1,000."
    ]
    assert {room.bankroll(each) for each in (room.alice, room.bob, room.manager)} == {1_000}
    assert "bankroll 1,000" in room.line(room.bob)
    assert "already ending, or over" in private(
        *await room.press((room.manager, "bj:end-season:1"))
    )
    stats = await room.ask(room.alice, "stats")
    assert "net 0" in stats and "1 season won" in stats
    await room.confirm("end-season")
    board = await room.slash(room.bob, "leaderboard", by="Net winnings")
    await room.bob.click(board.response, label="Past seasons")
    assert "Nobody is on its podium" in private(board)
    await room.bob.click(board.response, label="Previous")
    assert "**#3** Bob (you) · 900" in private(board)
    log = await room.admin("log")
    assert "ended season 2" in log and "Season 1 is over" in log


async def test_a_stake_in_play_is_settled_in_its_own_season(room):
    await room.admin("set", player=room.alice, amount=50_000)
    await room.deal("10 9", dealer="10 8", bet="all")
    await room.confirm("end-season")
    assert "already ending" in await room.admin("end-season")
    assert "on hold" in await room.ask(room.bob, "daily")
    assert "on hold" in await room.admin("give", player=room.bob, amount=1)
    await room.all_stay()
    assert "on hold" in private(await room.click(room.alice, "Bet…"))
    await room.restart(down_s=5)
    assert "Alice · 100,000" in announcements(room)[0]
    assert room.bankroll(room.alice) == 1_000


async def test_a_slow_hand_cannot_hold_the_season_up(room):
    await room.admin("settings", turn_seconds=300)
    await room.deal("10 9", dealer="10 8")
    await room.confirm("end-season")
    await room.wait(130)
    assert "The season ended" in room.text
    assert "Alice · 1,100" in announcements(room)[0]


async def test_a_monthly_season_ends_by_itself_once_and_a_leaver_cannot_win_it(room):
    await room.admin("give", player=room.bob, amount=500)
    await play(room, "10 9", "10 9")
    room.guild.remove_member(room.bob)
    assert f"monthly, announced in {room.channel.mention}" in await room.admin(
        "rewards", season="Monthly"
    )
    (ends_ms,) = sql(room.database, "SELECT ends_ms FROM seasons")[0]
    assert ends_ms == 1_769_904_000_000  # 1 February 2026, as simcord begins on 1 January
    sql(room.database, "UPDATE seasons SET ends_ms = ends_ms - 31 * 86400000 + 7200000")
    sql(room.database, "UPDATE chores SET due_ms = 0")
    await room.wait(7_100)
    assert announcements(room) == []
    await room.wait(200)
    (text,) = announcements(room)
    assert "**#1** Alice" in text and "Bob" not in text
    await room.admin("rewards", season="By hand")
    assert chores_left(room.database) == []


async def test_a_podium_that_cannot_be_posted_is_still_kept(room):
    await play(room, "10 9")
    sql(room.database, "UPDATE seasons SET ends_ms = 1")
    await room.admin("settings", daily=5)
    sql(room.database, "INSERT INTO chores VALUES ('season', :g, :g, 0, 0, 0, 0)", g=room.guild.id)
    await room.wait(20)
    assert "could not post its podium" in await room.admin("log")
    assert "Alice" in await room.ask(room.bob, "leaderboard", season=1)


async def test_the_champions_role_passes_to_the_winner(room):
    champion = room.role("Champion")
    await room.admin("rewards", champion_role=champion)
    for hands, winner in [(("10 9", "10 6"), room.alice), (("10 6", "10 9"), room.bob)]:
        await play(room, *hands)
        await room.ask(room.alice, "end")
        await room.confirm("end-season")
        assert holders(room, champion) == [winner.id]
    await room.forget(room.bob)
    assert (holders(room, champion), sql(room.database, "SELECT * FROM crowns")) == ([], [])
    assert "Bob" not in await room.ask(room.alice, "leaderboard", season=2)


async def test_a_role_that_carries_permissions_is_never_handed_out(room):
    key, champion = room.role("Key"), room.role("Champion")
    door = {key: discord.PermissionOverwrite(view_channel=True)}
    room.guild.create_text_channel("secret", overwrites=door)
    for role in (room.role("Moderator", kick_members=True), key):
        assert "never hand out" in await room.admin("rewards", champion_role=role)
    too_high = room.guild.create_role("Top", position=99)
    assert "Manage Roles" in await room.admin("rewards", champion_role=too_high)
    hide = {room.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    staff = room.guild.create_text_channel("staff", overwrites=hide)
    assert f"in these: {staff.mention}" in await room.admin("rewards", champion_role=champion)
    cached = room.env.bot.get_guild(room.guild.id).get_role(champion.id)
    with room.env.time_context():
        await cached.edit(permissions=discord.Permissions(kick_members=True))
    await play(room, "10 9")
    await room.confirm("end-season")
    assert holders(room, champion) == []
    assert "could not pass on" in await room.admin("log")


async def test_a_bet_that_waited_for_the_next_round_is_said_to_have_missed_the_season(room):
    await room.start()
    late = room.buttons["100"]
    room.stack("10 9", dealer="10 8")
    await room.bet(room.alice, 100)
    await room.click(room.alice, "Deal")
    assert "waits for the next round" in private(*await room.press((room.bob, late)))
    await room.confirm("end-season")
    assert "next bet not placed: the season ended" in room.line(room.bob)
    await room.all_stay()
    await room.wait(5)
    assert announcements(room) and room.bankroll(room.bob) == 1_000
    assert "next bet not placed" in room.line(room.bob)
    await room.click(room.bob, "100")
    assert "not placed" not in room.text
