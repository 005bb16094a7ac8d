"""What a manager has set binds members, and no member can cost another anything."""

import pytest

from bot.features.settings import open_tables
from bot.store.errors import BusyError
from tests.support.rigging import sql
from tests.support.room import private


@pytest.mark.parametrize(
    ("wish", "limit"),
    [
        ({"max_bet": 0, "money": 10_000}, "largest bet is 100"),
        ({"max_bet": 101}, "largest bet is 100"),
        ({"min_bet": 9}, "smallest bet is 10"),
        ({"money": 501}, "Opening bankroll: this server has fixed that at **500**"),
        ({"money": 499}, "Opening bankroll: this server has fixed that at **500**"),
        ({"rules": "Classic"}, "Rules: this server has fixed that at **Vegas**"),
        ({"soft17": "Hit"}, "soft 17: this server has fixed that at **Stay**"),
        (
            {"decks": 1, "mode": "Tournament"},
            "Decks in the shoe: this server has fixed that at **6**",
        ),
    ],
)
async def test_a_member_cannot_widen_what_a_manager_set(room, wish, limit):
    await room.admin("settings", min_bet=10, max_bet=100, money=500, rules="Vegas", decks=6)
    assert limit in await room.ask(room.alice, "start", **wish)
    await room.slash(room.manager, "start", **wish)
    assert "Bet…" in room.buttons


async def test_a_member_can_narrow_the_limits_and_choose_the_rest(room):
    await room.admin("settings", min_bet=10, max_bet=100, money=500, soft17="Hit")
    await room.start(min_bet=20, max_bet=50, money=500, rules="Vegas", decks=1, pace="Together")
    about = await room.more(room.bob)
    assert all(part in about for part in ("1 deck", "hits soft 17", "bets 20 to 50"))


async def test_a_tournaments_own_chips_are_free(room):
    await room.admin("settings", min_bet=10, max_bet=100, money=500)
    await room.deal("10 9", dealer="10 8", bet="50k", mode="Tournament", money=50_000, max_bet=0)
    assert "bet 50,000" in room.line(room.alice)


async def test_play_again_is_bound_too(room):
    await room.start()
    await room.ask(room.alice, "end")
    await room.admin("settings", max_bet=100)
    assert "keeps within" in private(await room.click(room.alice, "Play again"))
    assert "bets 1 to 100" in await room.more(room.bob)


async def test_a_low_money_is_for_the_starter_alone(room):
    assert "for you alone" in await room.ask(room.alice, "start", money=1)
    assert "New players get 1,000 chips" in room.text
    assert "**1,200**" in await room.ask(room.bob, "daily")
    await room.bet(room.carol, 100)
    assert [room.bankroll(each) for each in (room.alice, room.carol)] == [1, 900]


async def test_a_table_that_nobody_can_afford_is_refused(room):
    assert "nobody could" in await room.ask(room.alice, "start", min_bet=1_000_000_000)
    assert "nobody could" in await room.ask(room.alice, "start", min_bet=2000, mode="Tournament")
    await room.admin("give", player=room.bob, amount=1000)
    await room.start(min_bet=2000)
    assert "2,000" in room.buttons


async def test_a_minimum_bet_above_the_opening_bankroll_is_refused(room):
    assert "no newcomer could play" in await room.admin("settings", min_bet=5000)
    assert "Saved" in await room.admin("settings", min_bet=5000, money=5000)


@pytest.mark.parametrize("mode", ["Bankroll", "Tournament"])
async def test_only_play_keeps_a_table_open(room, mode):
    await room.start(mode=mode)
    for seconds in (540, 61):
        await room.click(room.bob, "100")
        await room.click(room.bob, "Leave")
        for command in ("table", "daily", "leave"):
            await room.slash(room.bob, command)
        await room.wait(seconds)
    assert "nobody was playing" in room.text


async def test_a_members_table_from_before_a_limit_closes_after_its_round(room):
    await room.deal("10 9", dealer="10 8", money=10_000)
    assert "close after" not in await room.admin("settings", daily=5)
    assert f"close after their round: {room.channel.mention}" in await room.admin(
        "settings", money=500
    )
    await room.all_stay()
    assert (room.bankroll(room.alice), list(room.buttons)) == (10_100, ["Play again"])
    await room.slash(room.manager, "start", money=10_000)
    assert "close after" not in await room.admin("settings", max_bet=5)


async def test_a_limit_binds_though_the_database_is_busy_just_after_and_the_bot_restarts(
    room, monkeypatch
):
    def busy(*_):
        raise BusyError

    await room.start()
    with monkeypatch.context() as patch:
        patch.setattr(open_tables, "close_if_forbidden", busy)
        said = await room.admin("settings", max_bet=5)
        assert "Saved" in said and "not taken" not in said and "Bet…" in room.buttons
        await room.restart()
    await room.wait(30)
    assert "settings no longer allow it" in room.text


async def test_a_manager_is_told_that_their_own_table_keeps_its_limits(room):
    await room.slash(room.manager, "start")
    assert f"until you end them: {room.channel.mention}" in await room.admin("settings", max_bet=50)
    assert "Bet…" in room.buttons
    assert "until you end them" not in await room.admin("settings", daily=5)


async def test_tables_outside_the_channels_for_play_close_and_say_why(room):
    casino, outside = room.guild.create_category("Casino"), room.channel
    await room.slash(room.manager, "start", mode="Tournament")
    room.channel = room.guild.create_text_channel("cards", category=casino)
    await room.start()
    assert (
        f"close after their round: {outside.mention}\n"
        in await room.allow(channels=[casino]) + "\n"
    )
    assert "Bet…" in room.buttons
    room.channel = outside
    assert "no longer played in this channel" in room.text


async def test_managers_are_told_of_a_counters_edge_and_can_require_a_fresh_shoe(room):
    await room.start(decks=1, rules="Vegas")
    assert "counts cards" not in await room.admin("settings", daily=5)
    assert "counts cards can get the edge" in await room.admin("settings", pace="In turn")
    said = await room.admin("settings", fresh_shoe=True)
    assert "counts cards" not in said and "With one deck" in said and "close after" in said
    assert "settings no longer allow it" in room.text
    assert "With one deck" not in await room.admin("settings", decks=6)
    await room.start(shuffle="Cut card")
    await room.slash(room.bob, "play")
    tables = sql(room.database, "SELECT state FROM tables WHERE closed_ms IS NULL")
    assert ['"shuffle_every_round":true' in state for (state,) in tables] == [True, True]
    assert "counts cards" not in await room.admin("settings", fresh_shoe=False, rules="Classic")
    assert "counts cards" in await room.admin("settings", enforce=False, decks=6)


async def test_managers_and_staff_need_no_role_for_play(room):
    await room.allow(roles=[room.role("Regulars")], staff_role=[room.role("Staff", room.bob)])
    assert "only for" in await room.ask(room.alice, "daily")
    for member in (room.manager, room.bob):
        assert "Here are" in await room.ask(member, "daily")


async def test_a_lower_cap_closes_a_members_table_even_where_choices_do_not_bind(room):
    await room.admin("settings", enforce=False)
    await room.start(money=10_000)
    await room.admin("settings", money_cap=1_000)
    await room.wait(10)
    assert "settings no longer allow it" in room.text
