"""What a manager has set binds members, and no member can cost another anything."""

import pytest

from tests.support.room import private


@pytest.mark.parametrize(
    ("wish", "limit"),
    [
        ({"max_bet": 0, "money": 10_000}, "largest bet is 100"),
        ({"max_bet": 101}, "largest bet is 100"),
        ({"min_bet": 9}, "smallest bet is 10"),
        ({"money": 501}, "`money` at **500**"),
        ({"money": 499}, "`money` at **500**"),
        ({"rules": "Classic"}, "`rules` at **Vegas**"),
        ({"soft17": "Hit"}, "`soft17` at **Stay**"),
        ({"decks": 1, "mode": "Tournament"}, "`decks` at **6**"),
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
    assert "largest bet is 100" in private(await room.click(room.alice, "Play again"))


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
