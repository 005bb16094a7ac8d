"""Taps that come twice, too late, or for everything."""

import pytest

from tests.support.room import private


async def test_a_second_tap_on_an_insurance_button_plays_no_move(room):
    await room.deal("10 6", dealer="A 7", then="2", rules="Vegas")
    await room.click(room.alice, "Insurance")
    for label in ("Hit", "Stay", "Double"):
        assert "double tap" in private(await room.click(room.alice, label))
    await room.wait(1)
    await room.click(room.alice, "Hit")
    assert "**18**" in room.line(room.alice)


async def test_a_second_tap_on_surrender_shares_nothing(room, stack):
    stack("10 6")
    hand = (await room.slash(room.alice, "play")).response
    await room.alice.click(hand, label="Surrender")
    assert "double tap" in private(await room.alice.click(hand, label="Share"))
    await room.wait(1)
    assert not (await room.alice.click(hand, label="Share")).ephemeral


async def test_a_second_tap_on_deal_bets_nothing_after_a_blackjack(room):
    await room.deal("A K", dealer="9 7", bet=10, rules="Vegas")
    assert "double tap" in private(await room.click(room.alice, "100"))


async def test_a_second_tap_on_the_last_bet_opens_no_new_table(room):
    await room.deal("A K", dealer="9 7", rules="Vegas", mode="Tournament", rounds=1)
    assert "double tap" in private(await room.click(room.alice, "Play again"))


@pytest.mark.parametrize(
    ("label", "draws"), [("Stay", "10 9"), ("Hit", "10 9 K"), ("Double", "3 2 9")]
)
async def test_a_second_tap_does_not_play_the_next_split_hand(room, label, draws):
    await room.deal("8 8", dealer="10 7", then=draws, rules="Vegas")
    await room.click(room.alice, "Split")
    await room.wait(1)
    await room.click(room.alice, label)
    before = room.text
    assert "double tap" in private(await room.click(room.alice, label))
    assert room.text == before
    await room.wait(1)
    await room.click(room.alice, label)
    assert room.text != before


async def test_a_second_tap_on_split_does_not_split_again(room):
    await room.deal("8 8", dealer="10 7", then="8 3", rules="Vegas")
    await room.click(room.alice, "Split")
    assert "double tap" in private(await room.click(room.alice, "Split"))
    assert room.bankroll(room.alice) == 800


@pytest.mark.parametrize("label", ["10", "Same bet"])
async def test_a_second_tap_does_not_bet_again_after_a_blackjack(room, label):
    await room.deal("10 9", dealer="10 9", bet=10, rules="Vegas")
    await room.all_stay()
    room.stack("A K", dealer="9 7")
    await room.click(room.alice, label)
    assert "double tap" in private(await room.click(room.alice, label))
    assert room.bankroll(room.alice) == 1015


async def test_all_in_is_never_one_tap(room):
    await room.admin("take", player=room.alice, amount=900)
    await room.start()
    question = await room.click(room.alice, "100")
    assert "all 100 of your chips" in private(question)
    await room.alice.click(question.response, label="Cancel")
    assert (private(question), room.bankroll(room.alice)) == ("Nothing was changed.", 100)

    question = await room.click(room.alice, "100")
    await room.alice.click(question.response, label="All in")
    assert (private(question), room.bankroll(room.alice)) == ("Your bet is placed. Good luck!", 0)
    room.stack("10 9", dealer="10 9")
    await room.click(room.alice, "Deal")
    await room.all_stay()
    assert "all 100 of your chips" in private(await room.click(room.alice, "Same bet"))


async def lone_round_while_bob_types(room):
    await room.deal("10 9", dealer="10 8")
    await room.all_stay()
    form = await room.click(room.bob, "Bet…")
    room.stack("10 9", dealer="10 8")
    await room.click(room.alice, "100")
    return form


@pytest.mark.on_both_databases
async def test_a_bet_that_just_missed_the_deal_waits_for_the_next_round(room):
    form = await lone_round_while_bob_types(room)
    assert "waits for the next round" in private(
        await room.bob.submit_modal(form, {"amount": "70"})
    )
    assert ("next bet **70**" in room.line(room.bob), room.bankroll(room.bob)) == (True, 1000)
    await room.restart()
    await room.all_stay()
    assert room.bankroll(room.bob) == 930
    await room.click(room.alice, "100")
    assert "`" in room.line(room.bob) and room.line(room.bob).endswith("bet 70")


async def test_a_bet_that_missed_a_whole_round_is_for_the_next(room):
    form = await lone_round_while_bob_types(room)
    await room.all_stay()
    await room.bob.submit_modal(form, {"amount": "70"})
    assert room.bankroll(room.bob) == 930


async def test_a_waiting_bet_does_not_deal_over_a_result_and_goes_with_its_seat(room):
    form = await lone_round_while_bob_types(room)
    await room.bob.submit_modal(form, {"amount": "70"})
    await room.click(room.carol, "Join")
    assert "already have a seat" in private(await room.click(room.carol, "Join"))
    assert "have a seat for the next" in private(await room.click(room.carol, "Hit"))
    await room.click(room.carol, "Leave")
    await room.click(room.alice, "Leave")
    assert "**+100**" in room.text
    assert "Deal" in room.buttons


async def test_a_late_tap_by_someone_in_the_round_stakes_nothing(room):
    await room.start()
    room.stack("10 9", dealer="10 8")
    await room.click(room.alice, "10")
    stale = room.buttons
    await room.click(room.alice, "Deal")
    bet, deal = await room.press((room.alice, stale["50"]), (room.alice, stale["Deal"]))
    assert ("not placed" in private(bet), "dealt already" in private(deal)) == (True, True)
    await room.all_stay()
    assert room.bankroll(room.alice) == 1010


async def test_someone_watching_a_full_table_is_not_sent_to_a_free_seat(room):
    await room.deal("10 9", dealer="10 8", players=1)
    assert "every seat is taken" in private(await room.click(room.bob, "Hit"))


async def test_a_lucky_word_for_a_shuffled_shoe_is_told_that_it_waits(room):
    await room.start(players=1)
    assert not (await room.bet(room.alice, 10, "first")).followups
    await room.all_stay()
    assert "waits for the next shuffle" in private(await room.bet(room.alice, 10, "second"))


async def test_a_waiting_bet_that_can_no_longer_be_met_is_said_to_be_dropped(room):
    await room.bob.submit_modal(await lone_round_while_bob_types(room), {"amount": "900"})
    await room.admin("take", player=room.bob, amount=500)
    await room.all_stay()
    assert room.line(room.bob).endswith("bankroll 500 · too few chips for the bet that was waiting")
