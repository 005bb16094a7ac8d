import pytest

from tests.support.room import private


async def test_only_legal_moves_are_enabled_and_the_rest_refused(room):
    await room.deal("8 8", dealer="10 7", then="3 10 9", rules="Vegas")
    assert list(room.buttons)[:5] == ["Hit", "Stay", "Double", "Split", "Surrender"]
    await room.click(room.alice, "Split")
    assert not {"Split", "Surrender"} & room.buttons.keys()
    await room.wait(1)
    forged = room.buttons["Hit"].replace("hit", "surrender")
    assert "after a split" in private(*await room.press((room.alice, forged)))
    await room.click(room.alice, "Double")
    assert room.bankroll(room.alice) == 700
    await room.click(room.alice, "Stay")
    assert room.bankroll(room.alice) == 1300


async def test_a_blackjack_settles_at_the_deal_to_the_half_chip(room):
    await room.deal("A K", dealer="9 7", bet=5, rules="Vegas")
    assert room.line(room.alice).endswith("**Blackjack** · **+7.5** · bankroll 1,007.5")


async def test_insurance_is_answered_together_and_declined_on_timeout(room):
    await room.deal("10 9", "10 9", "10 9", dealer="A K", rules="Vegas")
    assert "Best move: No insurance" in private(await room.click(room.bob, "Hint"))
    await room.press(
        (room.bob, room.buttons["Insurance"]), (room.alice, room.buttons["No insurance"])
    )
    assert "settled" in private(await room.click(room.bob, "Insurance"))
    assert "`A♠ ??`" in room.text
    await room.wait(30)
    assert [room.bankroll(who) for who in (room.alice, room.bob, room.carol)] == [900, 1000, 900]
    assert "insurance +100" in room.line(room.bob)


async def test_chips_staked_at_another_table_cannot_be_doubled_here(room):
    await room.deal("5 6", dealer="10 7", rules="Vegas")
    here, room.channel = room.channel, room.guild.create_text_channel("other")
    await room.start()
    await room.bet(room.alice, "all")
    room.channel = here
    assert "you have 0" in private(await room.click(room.alice, "Double"))


@pytest.mark.on_both_databases
async def test_seven_seats_of_four_hands_fit_and_survive_a_restart(room):
    players = [room.member(f"Player {seat}") for seat in range(7)]
    await room.slash(room.manager, "start", rules="Vegas", money=1_000_000_000)
    room.stack(*["10 10"] * 7, dealer="10 9", then="10 " * 42)
    for player in players:
        await room.bet(player, "100m")
    for player in players:
        for label in ["Split"] * 3 + ["Stay"] * (3 if player is players[-1] else 4):
            await room.click(player, label)
            await room.wait(1)
    await room.restart()
    await room.click(players[-1], "Stay")
    assert room.text.count("**+100,000,000**") == 28


async def test_a_hint_is_private_and_a_review_prices_each_decision(room):
    await room.deal("10 2", "5 5", dealer="10 7", then="8 2", rules="Vegas")
    assert "no rounds" in await room.ask(room.alice, "review")
    assert "not your turn" in private(await room.click(room.bob, "Hint"))
    hint = private(await room.click(room.alice, "Hint"))
    assert "**Best move: Hit** (take another card)" in hint
    assert "- Surrender loses 50 chips" in hint
    await room.click(room.alice, "Hit")
    await room.click(room.alice, "Hit")
    await room.wait(30)
    _, good, bad, total = (await room.ask(room.alice, "review")).splitlines()
    assert good.endswith("you chose **Hit**. That was the best move.")
    assert "20 against the dealer's 10: you chose **Hit**. **Stay** was best" in bad
    assert 130 < float(bad.split()[-4]) == float(total.split()[-3]) < 150
    assert "you were given **Stay**" in await room.ask(room.bob, "review")


async def test_someone_all_in_is_told_that_they_cannot_afford_insurance(room):
    await room.start(rules="Vegas")
    room.stack("10 9", "10 9", dealer="A 7")
    await room.bet(room.alice, "all")
    await room.click(room.bob, "100")
    await room.click(room.bob, "Deal")
    assert "you can't afford it" in private(await room.click(room.alice, "Insurance"))
