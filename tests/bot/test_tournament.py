import re

import pytest

from bot.render.picture import podium
from tests.support.pages import rules_of
from tests.support.room import alt_text_of, private


async def test_standings_after_the_last_round_leave_bankrolls_untouched(room):
    await room.ask(room.alice, "daily")
    await room.deal("10 9", "10 6", "10 9", dealer="10 8", mode="Tournament", money=500, rounds=1)
    assert "In this tournament you have 400" in await room.ask(room.alice, "balance")
    for player in (room.alice, room.bob, room.carol):
        await room.click(player, "Stay")
    assert f"{room.alice.mention}, {room.carol.mention} tie!" in room.text
    assert f"**#3** {room.bob.mention} · 400 tournament chips" in room.text
    assert (room.bankroll(room.alice), room.bankroll(room.bob), [*room.buttons]) == (
        1200,
        None,
        ["Play again"],
    )


async def test_the_last_player_left_wins_and_latecomers_are_refused(room):
    await room.deal("10 9", "10 9", dealer="10 8", mode="Tournament")
    await room.click(room.alice, "Stay")
    await room.click(room.bob, "Stay")
    assert "has begun" in private(await room.click(room.carol, "100"))
    room.stack("10 6", "10 6", dealer="10 8")
    await room.bet(room.alice, "all")
    await room.click(room.bob, "10")
    await room.wait(60)
    assert f"🏆 {room.bob.mention} wins" in room.text
    assert f"**#2** {room.alice.mention} · 0 tournament chips · out in round 2" in room.text


async def test_sitting_out_with_a_lead_does_not_win(room):
    await room.deal("10 9", "10 6", dealer="10 8", mode="Tournament")
    await room.click(room.alice, "Stay")
    await room.click(room.bob, "Stay")
    await room.click(room.bob, "10")
    await room.wait(20)
    assert room.line(room.alice).endswith("bet 100 · forced bet")
    await room.wait(30)
    await room.click(room.bob, "Stay")
    await room.click(room.bob, "10")
    assert f"{room.alice.mention}: Miss this too and you're out." in room.text
    assert "is bet for you" not in room.text
    await room.wait(20)
    assert f"🏆 {room.bob.mention} wins" in room.text
    assert "out for two missed bets" in room.text and "forfeited" not in room.text


async def test_whoever_is_out_for_being_away_is_told_what_they_missed(room):
    dan = room.member("Dan")
    await room.start(mode="Tournament", rounds=4)
    for player in (room.alice, room.bob, room.carol, dan):
        await room.click(player, "10")
    hands = ["10 9"] * 4
    room.stack(*hands, dealer="10 8")
    await room.click(room.alice, "Deal")
    for players in ([room.alice, room.bob, dan], [room.alice, room.bob]):
        await room.click(room.alice, "Stay")
        await room.click(room.bob, "Stay")
        await room.click(room.carol, "Stay")
        await room.wait(30)
        room.stack(*hands, dealer="10 8")
        for player in players:
            await room.click(player, "10")
        await room.wait(20)
    await room.all_stay()
    assert "you missed two bets in a row" in private(await room.click(room.carol, "10"))
    assert "you missed two turns in a row" in private(await room.click(dan, "10"))
    room.stack(*hands, dealer="10 8")
    await room.click(room.alice, "10")
    await room.click(room.bob, "10")
    await room.all_stay()
    assert "out for two missed bets" in room.text and "out for two missed turns" in room.text


async def test_going_broke_together_is_a_tie_that_says_so(room):
    await room.deal("10 6", "10 6", dealer="10 8", mode="Tournament", bet="all")
    await room.wait(60)
    assert "tie!" in room.text and "all ran out of chips in the same round" in room.text


async def test_ending_early_while_ahead_does_not_win(room):
    await room.deal("10 9", "10 6", dealer="10 8", mode="Tournament")
    await room.ask(room.alice, "end")
    await room.all_stay()
    assert "Nobody wins" in room.text


async def test_alone_it_is_practice(room):
    await room.deal("10 9", dealer="10 8", mode="Tournament", rounds=2)
    await room.click(room.alice, "Stay")
    await room.click(room.alice, "Same bet")
    assert "Round 2 of 2" in room.text
    await room.click(room.alice, "Stay")
    assert "tournament is over" in room.text
    assert "hasn't played" in await room.ask(room.alice, "stats")


async def test_a_leader_who_is_late_for_the_last_round_gets_the_announced_forced_bet(room):
    await room.deal("10 9", "10 6", dealer="10 8", bet=500, mode="Tournament", rounds=2)
    await room.all_stay()
    assert "If you are late, up to 100 is bet for you." in room.text
    assert "Bets for the last round" in room.text and "Round 1" not in room.text
    room.stack("10 6", "10 6", dealer="10 8")
    await room.bet(room.bob, 10)
    assert "If you are late, up to 100 is bet for you." in room.text
    await room.wait(23)
    await room.all_stay()
    assert f"🏆 {room.alice.mention} wins" in room.text
    assert f"**#1** {room.alice.mention} · 1,400 tournament chips" in room.text


async def test_a_loser_who_asks_to_be_forgotten_still_loses(room):
    await room.deal("10 9", "10 6", dealer="10 8", mode="Tournament")
    await room.click(room.alice, "Stay")
    await room.click(room.bob, "Stay")
    await room.bob.click((await room.slash(room.bob, "forget-me")).response, label="Delete my data")
    assert f"🏆 {room.alice.mention} wins" in room.text


async def test_the_starter_begins_it_however_long_the_others_wait(room):
    await room.start(mode="Tournament")
    assert f"{room.alice.mention} begins it with **Deal**" in room.text
    assert "1,000 tournament chips; bankrolls are untouched" in room.text
    await room.click(room.bob, "100")
    await room.wait(500)
    assert room.alice.mention in private(await room.click(room.bob, "Deal"))
    await room.click(room.carol, "100")
    await room.wait(500)
    assert "Bet first, to be in it" in private(await room.click(room.alice, "Deal"))
    await room.click(room.alice, "100")
    await room.click(room.alice, "Deal")
    assert "Hit" in room.buttons
    assert "Most chips after 10 rounds" in await rules_of(room, room.bob)


async def test_a_full_table_begins_by_itself(room):
    await room.start(mode="Tournament", players=2)
    for player in (room.bob, room.carol):
        await room.click(player, "100")
    assert "Round 1 of 10" in room.text and alt_text_of(room.table).count("900 chips") == 2


@pytest.mark.parametrize("seated", [True, False])
async def test_if_the_starter_leaves_any_entrant_may_begin_it(room, seated):
    await room.start(mode="Tournament")
    for player, label in [(room.alice, "10"), (room.bob, "10"), (room.alice, "Leave")][
        not seated :
    ]:
        await room.click(player, label)
    assert "Any entrant's **Deal**" in room.text
    assert "bet first" in private(await room.click(room.carol, "Deal"))
    await room.click(room.bob, "Deal")
    assert "Hit" in room.buttons


async def test_practice_that_goes_broke_says_so_and_is_one_tap_from_more(room):
    await room.ask(room.alice, "daily")
    await room.deal("10 6", dealer="10 8", bet="all", mode="Tournament", rounds=3)
    await room.all_stay()
    assert "Out of practice chips. Your bankroll is untouched" in room.text
    history = await room.ask(room.alice, "history")
    assert not re.search(r"bankroll \d|#1|/blackjack start", room.text + history)
    assert "0 tournament chips" in history
    await room.click(room.alice, "Play again")
    assert ("It lasts 3 rounds" in room.text, room.bankroll(room.alice)) == (True, 1200)


@pytest.mark.parametrize("how", ["button", "command"])
async def test_leaving_asks_first(room, how):
    await room.deal("10 9", "10 6", dealer="10 8", mode="Tournament", rounds=1)
    question = await (
        room.click(room.bob, "Leave") if how == "button" else room.slash(room.bob, "leave")
    )
    assert ("for good" in private(question), "left" in room.text) == (True, False)
    await room.bob.click(question.response, label="Forfeit")
    await room.all_stay()
    assert "forfeited in round 1" in room.text


async def test_whoever_is_not_in_it_gets_the_true_reason_from_every_button(room):
    dan, eve, late = (room.member(name) for name in ("Dan", "Eve", "Fay"))
    await room.start(mode="Tournament")
    room.stack("10 9", "10 9", "10 9", "10 6", "10 9", dealer="10 8")
    for player in (room.alice, dan, eve, room.bob, room.carol):
        await room.bet(player, "all")
    await room.click(room.alice, "Deal")
    await room.admin("remove", player=eve)
    await room.carol.click((await room.click(room.carol, "Leave")).response, label="Forfeit")
    in_round = room.buttons
    assert "you forfeited" in private(await room.click(room.carol, "Hit"))
    await room.all_stay()
    reasons = {
        late: "has begun",
        eve: "manager removed",
        room.bob: "chips ran out",
        room.carol: "you forfeited",
    }
    for label, custom_id in (in_round | room.buttons).items():
        for member, reason in reasons.items() if label not in ("More", "Review") else ():
            assert reason in private(*await room.press((member, custom_id))), label


async def test_same_bet_repeats_your_own_bet_and_not_a_forced_one(room):
    await room.deal("10 9", "10 9", dealer="10 9", bet=30, mode="Tournament")
    await room.all_stay()
    await room.click(room.bob, "10")
    await room.wait(20)
    await room.all_stay()
    await room.click(room.alice, "Same bet")
    assert "next **30**" in room.line(room.alice)


async def test_quitting_as_the_other_goes_broke_is_not_first(room, monkeypatch):
    medals = []
    monkeypatch.setattr(podium, "_step", lambda _, placing, *__: medals.append(placing.medal))
    await room.start(mode="Tournament")
    room.stack("10 9", "10 6", dealer="10 8")
    for player, amount in [(room.alice, 10), (room.bob, "all")]:
        await room.bet(player, amount)
    await room.click(room.alice, "Deal")
    await room.alice.click((await room.click(room.alice, "Leave")).response, label="Forfeit")
    await room.all_stay()
    assert ("Nobody wins" in room.text, f"**#2** {room.alice.mention}" in room.text) == (True, True)
    assert medals == [None, None] and "Whoever stays in longer ranks higher" in room.text


async def test_ending_during_the_last_round_cannot_deny_the_winner(room):
    await room.deal("10 6", "10 9", dealer="10 8", mode="Tournament", rounds=1)
    await room.ask(room.alice, "end")
    await room.all_stay()
    assert f"🏆 {room.bob.mention} wins" in room.text


async def test_a_tournament_that_forget_me_ends_can_be_played_again(room):
    await room.deal("10 9", "10 6", dealer="10 8", mode="Tournament")
    await room.all_stay()
    await room.forget(room.bob)
    await room.click(room.alice, "Play again")
    assert "Bet to enter" in room.text


async def test_a_banned_starter_cannot_end_the_others_tournament(room):
    await room.deal("10 9", "10 9", "10 7", dealer="10 8", mode="Tournament", rounds=3)
    await room.all_stay()
    await room.admin("ban", player=room.alice)
    assert "banned" in await room.ask(room.alice, "end")
    assert "100" in room.buttons
