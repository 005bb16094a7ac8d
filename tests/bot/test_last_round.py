"""What the table says of the round just played, and of each player in it."""

import io

import discord
import pytest
from PIL import Image

from bot.casino.table.quick_bets import quick_amounts
from game import CHIP, CLASSIC
from tests.support.room import parts, private


async def test_cards_and_results_stay_until_the_next_deal(room, interpreter):
    await room.deal("10♠ 9♥", "10♦ 6♣", "9♠ 9♦", dealer="10♥ 8♦")
    await room.all_stay()
    interpreter.written()
    await room.click(room.bob, "50")
    assert "Dealer `10♥ 8♦` **18**" in room.text
    assert room.line(room.alice).endswith("`10♠ 9♥` **19** · **+100** · bankroll 1,100")
    assert room.line(room.bob).endswith("**-100** · bankroll 850 · next **50**")
    assert {"Win +100", "Lose 100", "Next 50"} <= interpreter.written()
    await room.wait(20)
    assert ("Round 2" in room.text, "+100" in room.text) == (True, False)


async def test_a_newcomers_bet_is_shown_beside_the_last_round(room):
    await room.deal("10 9", dealer="10 8")
    await room.all_stay()
    await room.click(room.bob, "50")
    assert room.line(room.bob).endswith("next bet **50** · bankroll 950")
    assert "**+100**" in room.line(room.alice)


async def test_a_split_and_a_minute_away_is_one_absence(room):
    await room.deal("8 8", dealer="10 7", then="10 10", rules="Vegas")
    await room.click(room.alice, "Split")
    await room.wait(60)
    assert room.text.count("timed out") == 1
    assert "1 of 7 seats" in await room.more(room.alice)


async def test_the_table_warns_of_a_lost_seat_then_says_why_it_was_lost(room):
    await room.deal("10 9", dealer="10 8")
    await room.wait(30)
    await room.click(room.alice, "50")
    assert f"{room.alice.mention}: Miss this too and you lose your seat" in room.text
    await room.wait(30)
    assert room.line(room.alice).endswith("timed out · unseated for two missed turns")


async def test_same_bet_outlives_a_lost_seat(room):
    await room.deal("10 9", "10 9", dealer="10 8", bet=70)
    await room.click(room.alice, "Leave")
    await room.all_stay()
    assert room.line(room.alice).endswith("· left")
    await room.click(room.bob, "10")
    await room.all_stay()
    assert room.alice.mention not in room.text
    assert "no earlier bet" in private(await room.click(room.carol, "Same bet"))
    await room.click(room.alice, "Same bet")
    assert "next bet **70**" in room.line(room.alice)


@pytest.mark.parametrize(
    ("hand", "dealer", "drawn"),
    [
        ("10 9", "A K", {"Broke even", "insurance +100"}),
        ("10 9", "A 7", {"Net +50", "insurance -50"}),
    ],
)
async def test_the_picture_counts_insurance(room, interpreter, hand, dealer, drawn):
    await room.deal(hand, dealer=dealer, rules="Vegas")
    await room.click(room.alice, "Insurance")
    await room.all_stay()
    written = {part for line in interpreter.written() for part in line.split(" · ")}
    assert (drawn <= written, "Lose 100" in written) == (True, False)
    assert "Insurance " in await room.ask(room.alice, "history")


@pytest.mark.parametrize(
    ("daily", "claimed", "advice"),
    [
        (200, False, "`/blackjack daily` gives 200 more."),
        (200, True, "The next daily chips come <t:"),
        (0, False, "This server gives no daily chips"),
    ],
)
async def test_a_broke_player_is_told_where_chips_really_come_from(room, daily, claimed, advice):
    await room.admin("settings", daily=daily)
    if claimed:
        await room.ask(room.alice, "daily")
    await room.deal("10 6", dealer="10 8", bet="all")
    await room.all_stay()
    assert f"went broke · {advice}" in room.line(room.alice)
    assert advice in private(await room.click(room.alice, "10"))
    assert advice in await room.ask(room.alice, "balance")


async def test_the_picture_keeps_its_size_from_the_first_bet_to_seven_hands(room):
    players, sizes = [room.member(f"Player {seat}") for seat in range(7)], set()
    await room.start()
    for player, label in [(each, label) for label in ("10", "Stay") for each in players]:
        sizes.add(Image.open(io.BytesIO(await room.table.attachments[0].read())).size)
        await room.click(player, label)
    assert sizes == {(720, 600)}


async def test_suits_ask_not_to_be_emoji(room):
    await room.deal("10♠ 6♣", dealer="10 8")
    assert "`10♠\ufe0e 6♣\ufe0e`" in parts(room.table, discord.ui.TextDisplay)[-1].content


@pytest.mark.parametrize(
    ("bankrolls", "last_bets", "amounts"),
    [
        ([900, 1400], [100, 250], [10, 50, 100]),  # still suits, so nothing moves
        ([60], [10], [1, 2, 10]),
        ([50_000], [2_000], [500, 2_000, 2_500]),
        ([80, 9_000], [5, 600], [1, 5, 250]),
    ],
)
def test_quick_bets_follow_what_people_hold_and_last_bet(bankrolls, last_bets, amounts):
    held, bets = ([chips * CHIP for chips in each] for each in (bankrolls, last_bets))
    chosen = quick_amounts(CLASSIC, *held, last_bets=bets, shown=[10, 50, 100])
    assert set(amounts) <= set(chosen)
    assert max(chosen) < max(bankrolls)


async def test_more_leads_to_the_rules_the_daily_the_history_and_the_commitment(room):
    await room.deal("10 9", dealer="10 8", shuffle="Every round")
    await room.all_stay()
    answers = {
        "Rules": "just 21",
        "Daily": "**1,300**",
        "History": "+100",
        "Fairness": "commitment",
    }
    for label, said in answers.items():
        more = await room.click(room.alice, "More")
        assert "5 decks" in private(more) and "shuffled every round" in private(more)
        await room.alice.click(more.response, label=label)
        assert said in private(more)


async def test_chips_from_elsewhere_redraw_the_table_and_leave_its_clock_alone(room):
    await room.start()
    await room.click(room.alice, "100")
    await room.wait(5)
    await room.ask(room.alice, "daily")
    assert "bankroll 1,100" in room.line(room.alice)
    for command, options, shown in [
        ("give", {"amount": 50}, "1,150"),
        ("take", {"amount": 1000}, "150"),
        ("reset", {}, "1,000"),
    ]:
        await room.admin(command, player=room.alice, **options)
        assert f"bankroll {shown}" in room.line(room.alice)
    await room.wait(15)
    assert "Hit" in room.buttons


async def test_a_dealers_bust_is_said_and_drawn(room, interpreter):
    await room.deal("10 9", dealer="10 6", then="K")
    await room.all_stay()
    assert "Dealer `10♠ 6♠ K♠` **26** · Bust" in room.text
    assert "Dealer busts" in interpreter.written()
