import asyncio
import gc
import re
from types import SimpleNamespace

import pytest

from bot.casino import hooks
from bot.casino.requests import RefusedError
from bot.features.challenge import dealing
from bot.store import wallets
from game import VEGAS
from game.words import phrase
from tests.support import rigging
from tests.support.pages import tap
from tests.support.room import alt_text_of, lit, private, text_of
from tests.support.ten_hands import (
    DAY_S,
    best,
    cards_on,
    facts,
    game_on,
    mentions_of,
    now_ms,
    play_hand,
    play_out,
    stays,
    turn_off,
    worst,
)


async def page_of(room, member):
    return (await room.slash(member, "challenge")).response


async def begin(room, member, label="Start"):
    """The table takes the page's place."""
    await member.click(page := await page_of(room, member), label=label)
    return page


async def finish(room, member, choose=stays):
    await play_out(room, member, table := await begin(room, member), choose)
    return (await member.click(table, label="See my score")).response


def score_on(page):
    return int(re.search(r"scored (-?[\d,]+) of 1,000", page.content)[1].replace(",", ""))


async def until_midnight(room, less_s=0):
    await room.wait(DAY_S - now_ms(room) // 1000 % DAY_S - less_s)


@pytest.mark.on_both_databases
async def test_two_who_play_differently_get_the_same_hands_and_rank_as_the_coach_says(room):
    openings, costs, pages = {}, {}, {}
    for member, choose in [(room.bob, worst), (room.alice, best)]:
        table, openings[member.id], costs[member.id] = await begin(room, member), [], []
        for number in range(1, 11):
            assert f"Challenge, {number} of 10" in text_of(table)
            assert "Hint" not in lit(table)
            openings[member.id].append(cards_on(table))
            costs[member.id] += await play_hand(room, member, table, choose)
            onward = await member.click(table, label="Next" if number < 10 else "See my score")
        pages[member.id] = onward.response
    alices, bobs = pages[room.alice.id], pages[room.bob.id]
    assert openings[room.alice.id] == openings[room.bob.id]
    assert (score_on(alices), "Every decision was right" in alices.content) == (1000, True)
    lost = [round(100 * cost) for cost in costs[room.bob.id] if cost >= 0.005]
    assert score_on(bobs) == 1000 - sum(lost)
    assert list(map(int, re.findall(r"\*\* beats .+ by (\d+) point", bobs.content))) == lost
    assert "Place 1 of 1 so far · Luck: " in bobs.content
    assert "Place 2 of 2 so far" in (await page_of(room, room.bob)).content
    board = await tap(room.alice, alices, "Board")
    assert f"**#1** {room.alice.mention} · 1,000\n**#2** {room.bob.mention} · " in board
    assert "Nobody has finished" in await tap(room.alice, alices, "Yesterday")
    assert "You scored" in await tap(room.alice, alices, "Today", "Back")


async def test_it_moves_no_bankroll_and_leaves_no_history_or_proof(room):
    await room.ask(room.alice, "daily")
    bankrolls = f"SELECT * FROM wallets WHERE scope = {room.guild.id}"
    table = await begin(room, room.alice)
    before = rigging.sql(room.database, bankrolls)
    await play_out(room, room.alice, table, worst)
    assert (room.bankroll(room.alice), rigging.sql(room.database, bankrolls)) == (1200, before)
    for name in ("plays", "proofs", "habits"):
        assert rigging.sql(room.database, f"SELECT * FROM {name}") == []


async def test_equals_share_a_place_and_only_the_ranked_who_finished_are_on_the_board(
    room, monkeypatch
):
    dave = room.member("Dave")
    for member, choose in [(room.alice, best), (room.bob, best), (room.carol, stays)]:
        await finish(room, member, choose)
    await begin(room, dave)

    async def board(reader):
        text = await tap(reader, await page_of(room, reader), "Board")
        return [(int(a), int(b)) for a, b in re.findall(r"#(\d+)\*\* <@(\d+)>", text)]

    assert await board(dave) == [(1, room.alice.id), (1, room.bob.id), (3, room.carol.id)]
    await room.admin("ban", player=room.alice)
    assert await board(dave) == [(1, room.bob.id), (2, room.carol.id)]
    monkeypatch.setattr("bot.features.challenge.rules.ON_THE_BOARD", 1)
    assert await board(dave) == [(1, room.bob.id)]
    assert await board(room.carol) == [(1, room.bob.id), (2, room.carol.id)]  # her own line


async def test_sharing_posts_squares_and_the_score_and_no_card(room):
    page = await finish(room, room.alice)
    shared = (await room.alice.click(page, label="Share")).response
    assert not shared.ephemeral
    assert re.fullmatch(
        rf"\*\*Daily challenge, [\d/]+\*\*\n[🟩🟨🟥]{{10}}\n{score_on(page)} of 1,000 points\n"
        rf"-# Shared by {room.alice.mention}",
        shared.content,
    )
    squares = shared.content.splitlines()[1]
    flawed = set(map(int, re.findall(r"- Hand (\d+)", page.content)))
    assert {number for number, each in enumerate(squares, 1) if each != "🟩"} == flawed
    await room.forget(room.alice)
    assert "no score of yours" in private(await room.alice.click(page, label="Share"))


async def test_a_day_is_worked_out_once_however_many_start_at_one_instant(room, worked_out):
    page = await page_of(room, room.alice)
    stored = room.env.backend.get_message(room.channel.id, page.id)
    crowd = [room.member(f"Player{letter}") for letter in "abcdefgh"]
    await room.press(*((each, lit(page)["Start"]) for each in crowd), message=stored)
    await finish(room, room.alice, worst)
    assert len(worked_out) == len(set(worked_out)) == 10
    assert rigging.sql(room.database, "SELECT count(*) FROM tries") == [(9,)]


async def test_a_second_tap_neither_skips_nor_plays_a_hand(room):
    page = await page_of(room, room.alice)
    stored = room.env.backend.get_message(room.channel.id, page.id)
    await room.press(*[(room.alice, lit(page)["Start"])] * 2, message=stored)
    await play_hand(room, room.alice, page)
    assert list(lit(page)) == ["More", "Next"]  # so More is where the moves were
    second = lit(page)["Next"]
    await room.press(*[(room.alice, second)] * 2, message=stored)
    assert "2 of 10" in text_of(page)
    assert list(lit(page))[-1] == "More"  # where Next was
    await play_hand(room, room.alice, page)
    await room.press((room.alice, second), (room.alice, second[:-1] + "9"), message=stored)
    assert "2 of 10" in text_of(page)
    assert "Next" in lit(page)


async def test_the_try_survives_leaving_a_restart_and_midnight(room):
    await until_midnight(room, less_s=600)
    await play_hand(room, room.alice, table := await begin(room, room.alice))
    await room.alice.click(table, label="Next")
    too_late = await page_of(room, room.bob)
    await room.restart(down_s=700)
    assert "That challenge is over" in private(await room.bob.click(too_late, label="Start"))
    page = await page_of(room, room.alice)
    assert "played 1 of the ten hands.\nFinish yesterday's" in page.content
    await room.alice.click(page, label="Continue")
    assert cards_on(page) == cards_on(table)
    await play_out(room, room.alice, page)
    result = (await room.alice.click(page, label="See my score")).response
    assert "next challenge opens" not in result.content
    assert "and one try" in await tap(room.alice, result, "Today's challenge")
    assert "2 days running" in (await finish(room, room.alice)).content


async def test_a_missed_day_ends_a_streak_and_only_a_perfect_score_is_a_feat(room, monkeypatch):
    feats = []
    monkeypatch.setattr(hooks.on_feat, "functions", [lambda _, f: feats.append(f) or ()])
    assert facts(room, room.alice) == {}
    await finish(room, room.alice, best)
    await until_midnight(room)
    assert facts(room, room.alice) == {"Challenge streak": "1 day"}
    await finish(room, room.alice)
    await until_midnight(room)
    await until_midnight(room)
    assert facts(room, room.alice) == {}
    await finish(room, room.alice)
    assert facts(room, room.alice) == {"Challenge streak": "1 day"}
    assert [each.deed for each in feats] == ["perfect-challenge"]


@pytest.mark.parametrize("personal", [False, True])
async def test_forget_me_in_mid_hand_leaves_no_id_and_gives_no_second_try(room, personal):
    alice = room.alice.user if personal else room.alice

    async def start():
        asked = alice.slash("blackjack challenge") if personal else room.slash(alice, "challenge")
        return await alice.click((await asked).response, label="Start")

    await start()
    assert "tries" in mentions_of(room, room.alice)
    await room.forget(room.alice)
    assert mentions_of(room, room.alice) == []
    assert "You've had today's try" in (await start()).response.content
    await room.forget(room.alice)
    assert mentions_of(room, room.alice) == []
    await until_midnight(room)
    assert "1 of 10" in text_of((await start()).response)


async def test_a_dm_has_a_personal_challenge_with_its_own_cards_and_no_board(room, worked_out):
    await begin(room, room.alice)
    for user in (room.bob.user, room.alice.user):
        page = (await user.slash("blackjack challenge")).response
        assert page.content.startswith("**Personal challenge")
        assert list(lit(page)) == ["Start", "Home"]
        await user.click(page, label="Start")
    await play_out(room, user, page)
    result = (await user.click(page, label="See my score")).response
    assert ("Place" not in result.content, list(lit(result))) == (True, ["Share", "Home"])
    assert len(set(worked_out)) == 30


async def test_the_rules_are_the_servers_solo_rules_fixed_for_the_day(room):
    await room.admin("settings", rules="Classic", min_bet=50)
    await begin(room, room.alice)
    await room.admin("settings", rules="Vegas")
    assert "Classic rules" in (await page_of(room, room.bob)).content
    assert game_on(room, await begin(room, room.bob)).rules.name == "Classic"
    await until_midnight(room)
    assert game_on(room, await begin(room, room.carol)).rules.name == "Vegas"


async def test_a_ban_stays_the_hand_and_the_try_goes_on_once_it_is_lifted(room):
    await begin(room, room.alice)
    await room.admin("ban", player=room.alice)
    assert "banned you" in await room.ask(room.alice, "challenge")
    await room.admin("unban", player=room.alice)
    assert "2 of 10" in text_of(await begin(room, room.alice, "Continue"))


async def test_a_manager_can_turn_it_off(room):
    await play_hand(room, room.alice, table := await begin(room, room.alice))
    turn_off(room, "challenge")
    assert "turned off" in await room.ask(room.bob, "challenge")
    assert "turned off" in private(await room.alice.click(table, label="Next"))


async def test_a_try_whose_table_was_closed_goes_on_at_a_new_one(room):
    await begin(room, room.alice)
    await room.env.bot.services.publisher.place_deleted(room.guild.id, None)
    table = await begin(room, room.alice, "Continue")
    assert "2 of 10" in text_of(table)
    await play_out(room, room.alice, table)
    assert "You scored" in private(await room.alice.click(table, label="See my score"))


async def test_its_table_is_apart_from_a_solo_hand_and_gives_no_advice(room):
    table = await begin(room, room.alice)
    solo = (await room.slash(room.alice, "play", bet="10")).response
    assert "Challenge" not in text_of(solo)
    stored = room.env.backend.get_message(room.channel.id, table.id)
    hint = "bj:hint:" + next(iter(lit(table).values())).split(":", 2)[2]
    (asked,) = await room.press((room.alice, hint), message=stored)
    assert "Hints are turned off" in private(asked)


async def test_the_pictured_table_and_more_tell_of_no_chips_or_shuffle(room):
    table = await begin(room, room.alice)
    assert alt_text_of(table).startswith("Blackjack table.")
    more = (await room.alice.click(table, label="More")).response
    assert "Vegas rules" in more.content
    assert not re.search("bets 1|shuffle|cards left", more.content + alt_text_of(table))
    assert list(lit(more)) == ["Home"]
    await play_hand(room, room.alice, table)
    assert not re.search(r"chip|bankroll|[-+]\d", text_of(table))


async def test_old_deals_and_tries_are_pruned(room):
    await begin(room, room.alice)

    async def left_after(days):
        for name in ("deals", "tries"):
            rigging.sql(room.database, f"UPDATE {name} SET at_ms = at_ms - {days * DAY_S * 1000}")
        await room.wait(3_700)
        return [len(rigging.sql(room.database, f"SELECT * FROM {n}")) for n in ("deals", "tries")]

    assert [await left_after(days) for days in (3, 2, 26)] == [[1, 1], [0, 1], [0, 0]]


async def test_a_deal_that_fails_after_its_asker_has_gone_logs_no_traceback(caplog):
    async def refuse(*_, **__):
        await asyncio.sleep(0)
        raise RefusedError(phrase("No."))

    services = SimpleNamespace(coach=None, database=SimpleNamespace(run=refuse))
    call = SimpleNamespace(guild_id=1, services=services, request=None)
    asker = asyncio.create_task(dealing.prepare(call, 1, VEGAS))
    await asyncio.sleep(0)
    asker.cancel()
    await asyncio.sleep(0.01)
    del asker
    gc.collect()
    assert "never retrieved" not in caplog.text


async def test_a_score_stays_on_the_board_when_its_players_first_bankroll_is_imported(room):
    await finish(room, room.alice)
    with room.database.transaction() as tx:
        wallets.create_empty(tx, room.guild.id, [room.alice.id])
    assert room.alice.mention in await tap(room.bob, await page_of(room, room.bob), "Board")


async def test_a_move_east_of_the_time_zone_breaks_no_streak(room):
    await until_midnight(room)
    await finish(room, room.alice)
    await room.wait(40 * 3_600)  # eight hours are left of the next day, which in Tokyo is over
    await room.admin("settings", timezone="Asia/Tokyo")
    assert "2 days running" in (await finish(room, room.alice)).content


@pytest.mark.parametrize(
    ("zone", "hours"), [("America/New_York", 0), ("UTC", 25), ("Asia/Tokyo", 39)]
)
async def test_a_try_can_be_finished_all_the_next_day_whatever_the_time_zone(room, zone, hours):
    await until_midnight(room)
    await room.wait(3_600)
    await play_hand(room, room.alice, await begin(room, room.alice))
    await room.admin("settings", timezone=zone)
    await room.wait(hours * 3_600)
    table = await begin(room, room.alice, "Continue")
    for _ in range(8):
        await play_hand(room, room.alice, table)
        await room.alice.click(table, label="Next")
    await play_hand(room, room.alice, table)
    assert "scored" in (await room.alice.click(table, label="See my score")).response.content
