import re

import discord
import pytest

from bot.store.schema import metadata
from game.proof_file import read_proof
from tests.support.rigging import sql
from tests.support.room import alt_text_of, lit, parts, private, text_of


async def play(room, **options):
    answer = await room.slash(room.alice, "play", **options)
    assert answer.ephemeral
    return answer.response


@pytest.mark.on_both_databases
async def test_a_hand_is_dealt_at_once_and_again_takes_one_tap(room, stack):
    stack("5 6", then="10")
    hand = await play(room, bet="10%")
    assert parts(hand, discord.ui.MediaGallery) and "**11** · bet 100" in text_of(hand)
    assert "Best move: Double" in private(await room.alice.click(hand, label="Hint"))
    calls = len(room.env.http_requests)
    await room.alice.click(hand, label="Double")
    assert len(room.env.http_requests) == calls + 1
    assert "bankroll 1,200" in alt_text_of(hand) and "**Again** bets 100" in text_of(hand)
    stack("10 6")
    await room.alice.click(hand, label="Again")
    await room.alice.click(hand, label="Stay")
    assert room.bankroll(room.alice) == 1_100
    assert "Hands: 2" in await room.ask(room.alice, "stats")
    assert "Moves: double" in await room.ask(room.alice, "history")
    assert "no table in this channel" in await room.ask(room.bob, "table")
    stack("10 6")
    shown = text_of(await play(room))
    assert shown.startswith("**Your move**") and "bet 100" in shown


async def test_an_unfinished_hand_comes_back_and_stays_by_itself_after_a_day(room, stack):
    stack("8 8", then="10 10")
    first = await play(room, bet="100")
    await room.alice.click(first, label="Split")
    assert "brings it back" in private(await room.forget(room.alice))
    await room.restart(down_s=3_600)
    back = await room.slash(room.alice, "play", bet="5")
    assert text_of(back.response) == text_of(first)
    assert "no new bet was placed" in private(back)
    await room.wait(22 * 3_600 + 3_500)
    assert room.bankroll(room.alice) == 800
    await room.wait(120)
    assert room.bankroll(room.alice) == 1_000
    assert "That hand is over" in private(await room.alice.click(first, label="Stay"))
    assert "(automatic)" in await room.ask(room.alice, "history")


async def test_a_stale_button_changes_nothing_and_shows_the_hand_as_it_is(room, stack):
    stack("2 3", then="4")
    old, new = await play(room, bet="100"), await play(room)
    await room.alice.click(new, label="Hit")
    assert "moved on" in private(await room.alice.click(old, label="Hit"))
    assert text_of(old) == text_of(new)
    await room.alice.click(new, label="Stay")
    again, other = lit(new)["Again"], await room.slash(room.bob, "daily")
    stack("A K")
    stored = room.env.backend.get_message(room.channel.id, new.id)
    taps = await room.press((room.alice, again), (room.alice, again), message=stored)
    assert ("earlier round" in private(taps[1]), room.bankroll(room.alice)) == (True, 1_050)
    forged = again.replace("solo-again", "hit").rpartition(":")[0]
    stored = room.env.backend.get_message(room.channel.id, other.response.id)
    assert "someone else's" in private(*await room.press((room.bob, forged), message=stored))


async def test_all_in_is_never_one_tap(room, stack):
    stack("10 6")
    hand = await play(room, bet="half")
    await room.alice.click(hand, label="Stay")
    question = await room.alice.click(hand, label="Again")
    assert "all 500 of your chips" in private(question)
    stack("10 6")
    await room.alice.click(question.response, label="All in")
    await room.wait(1)
    await room.alice.click(question.response, label="Stay")
    assert "went broke" in text_of(question.response) and "Again" not in lit(question.response)
    assert "/blackjack daily" in await room.ask(room.alice, "play")


async def test_the_form_offers_the_last_bet_and_the_shoe_can_be_proved(room):
    await room.admin("settings", rules="Classic")
    hand = await play(room)
    assert not re.search(r"\w{64}", text_of(hand))
    rules = (await room.alice.click(hand, label="More")).response
    await room.alice.click(rules, label="Rules")
    assert "stays after a day" in rules.content
    more = (await room.alice.click(hand, label="More")).response
    await room.alice.click(more, label="Fairness")
    commitment = re.search(r"`(\w{64})`", more.content)[1]
    assert "Finish your hand" in private(await room.alice.click(more, label="Prove this shoe"))
    await room.alice.click(hand, label="Stay")
    form = await room.alice.click(hand, label="Bet…")
    assert form.modal["components"][0]["component"]["value"] == "10"
    await room.alice.submit_modal(form, {"amount": "25", "lucky_word": ""})
    await room.wait(1)
    await room.alice.click(hand, label="Stay")
    answer = await room.alice.click(more, label="Prove this shoe")
    proof = read_proof(await answer.response.attachments[0].read())
    proof.verify()
    assert (proof.commitment, len(proof.rounds)) == (commitment, 2)
    assert commitment in await room.ask(room.alice, "verify")
    assert "Vegas" not in private(await room.alice.click(hand, label="More"))
    await room.alice.click(hand, label="Again")
    assert "bet 25" in text_of(hand)


async def test_limits_bans_and_breaks_bind_a_solo_hand(room, stack):
    stack("10 9")
    hand = await play(room, bet="200")
    await room.admin("settings", max_bet=100)
    await room.alice.click(hand, label="Stay")
    assert "100" in private(await room.alice.click(hand, label="Again"))
    stack("10 9")
    assert "bet 100" in text_of(await play(room))
    await room.admin("ban", player=room.alice)
    assert room.bankroll(room.alice) == 1_300
    assert "banned" in await room.ask(room.alice, "play")
    await room.ask(room.bob, "break", length="1 hour")
    assert "on a break" in await room.ask(room.bob, "play", bet="1")


@pytest.mark.on_both_databases
async def test_a_dm_plays_for_a_personal_bankroll_that_can_be_forgotten(room, stack):
    alice = room.alice.user
    await room.ask(room.alice, "daily")
    assert "**1,200**" in private(await alice.slash("blackjack daily"))
    stack("10 6")
    hand = (await alice.slash("blackjack play", bet="700")).response
    assert "personal bankroll" in text_of(hand)
    await alice.click(hand, label="Stay")
    assert "**500**" in private(await alice.slash("blackjack balance"))
    assert "Alice (you) · 1,200" in await room.ask(room.alice, "leaderboard")
    assert "**500**" in private(await alice.slash("blackjack help"))
    for name in ("start", "table", "leave", "end", "leaderboard"):
        assert "needs a server" in private(await alice.slash(f"blackjack {name}"))
    await room.forget(room.alice)
    stored = repr([sql(room.database, f"SELECT * FROM {name}") for name in metadata.tables])
    assert str(alice.id) not in stored
    assert "had today's" in private(await alice.slash("blackjack daily"))


async def test_a_bet_that_can_no_longer_be_met_gives_way_to_one_that_can(room, stack):
    stack("10 6")
    hand = await play(room, bet="600")
    await room.alice.click(hand, label="Stay")
    assert "Again" not in lit(hand) and {"10", "50"} & lit(hand).keys()
    form = await room.alice.click(hand, label="Bet…")
    assert int(form.modal["components"][0]["component"]["value"]) < 400
    stack("10 6")
    assert "▶" in text_of(await play(room)) and 300 < room.bankroll(room.alice) < 400


async def test_going_broke_leads_to_the_daily_and_then_to_practice(room, stack):
    stack("10 6")
    hand = await play(room, bet="all")
    await room.alice.click(hand, label="Stay")
    assert list(lit(hand))[-1] == "Daily" and "Place your bets" not in text_of(hand)
    assert "Daily" in lit(await play(room))
    assert lit((await room.alice.click(hand, label="Daily")).response)
    stack("10 6")
    hand = await play(room, bet="all")
    await room.alice.click(hand, label="Stay")
    assert list(lit(hand))[-1] == "Practise"
    assert lit((await room.alice.click(hand, label="Practise")).response)


async def test_a_hand_that_stayed_by_itself_is_shown_before_another_is_dealt(room, stack):
    stack("10 9")
    await play(room, bet="100")
    await room.wait(25 * 3_600)
    answer = await room.slash(room.alice, "play")
    assert text_of(answer.response).startswith("**You win 100**")
    assert "stayed by itself" in text_of(answer.response) and "No new bet" in private(answer)
    assert room.bankroll(room.alice) == 1_100
    stack("10 9")
    assert "▶" in text_of(await play(room))


async def test_chips_on_another_table_are_not_called_lost(room, stack):
    await room.start()
    await room.bet(room.alice, 500)
    stack("10 6")
    hand = await play(room, bet="all")
    await room.alice.click(hand, label="Stay")
    assert "on another table" in text_of(hand) and "broke" not in text_of(hand)
    assert "on another table" in await room.ask(room.alice, "play")


async def test_a_hand_that_a_ban_ended_is_shown_before_any_new_bet(room, stack):
    stack("10 9")
    await play(room, bet="500")
    await room.admin("ban", player=room.alice, length="1 hour")
    await room.wait(3_601)
    assert "**+500**" in text_of(await play(room))
    assert room.bankroll(room.alice) == 1_500
    stack("10 6")
    assert "bet 500" in text_of(await play(room))


async def test_reviews_way_back_deals_a_hand_to_someone_who_had_gone_broke(room, stack):
    stack("10 6")
    await room.alice.click(await play(room, bet="all"), label="Stay")
    await room.ask(room.alice, "daily")
    await room.wait(5)
    stack("10 6")
    page = (await room.slash(room.alice, "review")).response
    await room.alice.click(page, label="Play for 2")
    assert room.bankroll(room.alice) == 198


@pytest.mark.parametrize(("dealer", "looked"), [("10 8", False), ("A 7", True)])
async def test_a_hand_that_ends_by_itself_does_not_rank_a_leaver(room, stack, dealer, looked):
    stack("10 9", dealer=dealer)
    await play(room, bet="100")
    room.guild.remove_member(room.alice)
    await room.ask(room.bob, "daily")
    await room.wait(7 * 3_600)
    if looked:
        assert "Alice" not in await room.ask(room.bob, "leaderboard")
    await room.wait(18 * 3_600)
    assert "Alice" not in await room.ask(room.bob, "leaderboard")
