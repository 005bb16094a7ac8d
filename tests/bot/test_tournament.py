from tests.support.room import private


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
    assert room.line(room.alice).endswith("bet 100 · 1,000 tournament chips · forced bet")
    await room.wait(30)
    await room.click(room.bob, "Stay")
    await room.click(room.bob, "10")
    await room.wait(20)
    assert f"🏆 {room.bob.mention} wins" in room.text


async def test_nobody_wins_when_everyone_is_broke(room):
    await room.deal("10 6", "10 6", dealer="10 8", mode="Tournament", bet="all")
    await room.wait(60)
    assert "Nobody wins" in room.text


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


async def test_sitting_out_the_last_round_does_not_win(room):
    await room.deal("10 9", "10 6", dealer="10 8", mode="Tournament", rounds=2)
    await room.click(room.alice, "Stay")
    await room.click(room.bob, "Stay")
    await room.click(room.bob, "10")
    await room.wait(20)
    assert f"🏆 {room.bob.mention} wins" in room.text


async def test_a_loser_who_asks_to_be_forgotten_still_loses(room):
    await room.deal("10 9", "10 6", dealer="10 8", mode="Tournament")
    await room.click(room.alice, "Stay")
    await room.click(room.bob, "Stay")
    await room.bob.click((await room.slash(room.bob, "forget-me")).response, label="Delete my data")
    assert f"🏆 {room.alice.mention} wins" in room.text
