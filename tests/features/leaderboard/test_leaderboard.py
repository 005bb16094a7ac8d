import re

import pytest

from bot.casino.economy import bankrolls
from bot.casino.place import Place
from bot.casino.requests import Request
from tests.support.rigging import sql
from tests.support.room import private


async def test_chips_in_play_count(room):
    await room.ask(room.bob, "daily")
    await room.admin("take", player=room.bob, amount=700)
    await room.deal("10 9", dealer="10 8", bet="all")
    assert "**#1** Alice · 1,000\n**#2** Bob (you) · 500" in await room.ask(room.bob, "leaderboard")
    assert "Bankroll: 1,000" in await room.ask(room.alice, "stats")


@pytest.mark.on_both_databases
async def test_equals_share_a_place_and_your_own_is_always_shown(room):
    await room.deal("10 6", dealer="10 8")
    await room.all_stay()
    await room.admin("give", player=room.bob, amount=900)
    for number in range(22):
        await room.ask(room.member(f"twin{number}"), "daily")
    first = await room.ask(room.alice, "leaderboard")
    assert re.findall(r"#(\d+)", first) == ["1", *"2" * 9, "24"]
    last = await room.ask(room.bob, "leaderboard", page=500)
    assert ("page 3" in last, re.findall(r"#(\d+)", last)) == (True, [*"222", "24", "1"])
    by_net = await room.ask(room.bob, "leaderboard", by="Net winnings")
    assert by_net.splitlines()[1:] == ["**#1** Alice · -100", "-# Play a round to get a place."]


async def test_someone_who_leaves_is_gone_within_a_day_and_back_when_they_return(room):
    await room.admin("give", player=room.bob, amount=900)
    assert "**#1** Bob" in await room.ask(room.alice, "leaderboard")
    room.guild.remove_member(room.bob)
    await room.wait(7 * 3_600)
    assert "Nobody" in await room.ask(room.alice, "leaderboard")
    back = room.guild.add_member(room.bob.user)
    assert "**#1** Bob (you) · 1,900" in await room.ask(back, "leaderboard")


async def test_a_name_stays_text(room):
    member = room.member("**@everyone** <@1> https://x.example\u202e")
    await room.ask(member, "daily")
    shown = private(await room.slash(room.alice, "leaderboard")).splitlines()[1]
    assert (
        shown == "**#1** \\*\\*@\u200beveryone\\*\\* \\<@\u200b1\\> https\\:\\/\\/x.example · 1,200"
    )


async def test_the_chart_does_not_dip_for_a_daily_in_mid_hand(room):
    await room.deal("10 9", dealer="10 8", bet=900)
    await room.ask(room.alice, "daily")
    await room.all_stay()
    request = Request(1, 0, Place(room.guild.id, room.channel.id), room.alice.id)
    with room.database.transaction() as tx:
        points = bankrolls.statistics(tx, request, room.alice.id).balances
    assert [worth // 100 for _, worth in points] == [1_000, 1_200, 2_100]


@pytest.mark.on_both_databases
async def test_a_place_far_down_is_counted_exactly(room):
    await room.ask(room.alice, "daily")
    for richer, place in ((range(1, 9_001), "**#9,001**"), (range(9_001, 12_001), "**#12,001**")):
        with room.database.transaction() as tx:
            tx.exec_driver_sql(
                f"WITH RECURSIVE ids(id) AS (SELECT {richer[0]} UNION ALL SELECT id + 1 FROM ids "
                f"WHERE id < {richer[-1]}) INSERT INTO wallets (user_id, scope, balance, net, "
                "hands, wins, pushes, decisions, by_the_book, streak, best_streak, worst_streak, "
                f"daily_day, worth, seen_ms) SELECT id, {room.guild.id}, 0, 0, 0, 0, 0, 0, 0, 0, "
                f"0, 0, 0, 999999, {round(room.env.now().timestamp() * 1000)} FROM ids"
            )
        assert f"{place} Alice (you)" in await room.ask(room.alice, "leaderboard")
    sql(room.database, "DELETE FROM wallets WHERE worth = 999999")  # they have no ledger
