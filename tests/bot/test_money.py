import pytest

from game.money import MAX_MONEY
from tests.support.rigging import sql
from tests.support.room import private

pytestmark = pytest.mark.on_both_databases


async def test_one_bankroll_cannot_be_overspent_at_two_tables(room):
    clicks = []
    for name in "abcd":
        room.channel = room.guild.create_text_channel(name)
        await room.start()
        clicks.append((room.channel, room.buttons["50"].removesuffix("50") + "300"))
    results = []
    for room.channel, custom_id in clicks:
        results.append(room.send(room.alice, {"custom_id": custom_id, "component_type": 2}))
    await room.env.settle()
    (refused,) = [result for result in results if result.ephemeral]
    assert "You have 100 chips" in private(refused)
    assert room.bankroll(room.alice) == 100


async def test_double_clicks_count_once(room):
    await room.start()
    room.stack("10 5", dealer="10 8", then="5 K")
    for label, bankroll in [("100", 900), ("Deal", 900), ("Hit", 900), ("Stay", 1100)]:
        await room.press(*[(room.alice, room.buttons[label])] * 2)
        assert room.bankroll(room.alice) == bankroll
    assert "`10♠ 5♠ 5♠`" in room.text


async def test_simultaneous_bets_do_not_refuse_each_other(room):
    await room.start()
    await room.press(*[(who, room.buttons["100"]) for who in (room.alice, room.bob, room.carol)])
    assert room.text.count("bet 100") == 3


async def test_buttons_of_a_finished_round_do_nothing(room):
    await room.start(players=1)
    room.stack("10 6", dealer="10 8", then="K")
    bet = room.buttons["100"]
    await room.click(room.alice, "100")
    hit = room.buttons["Hit"]
    await room.click(room.alice, "Hit")
    before = room.text
    late_bet, late_hit = await room.press((room.alice, bet), (room.alice, hit))
    assert "earlier round" in private(late_bet)
    assert "round is over" in private(late_hit)
    assert (room.text, room.bankroll(room.alice)) == (before, 900)


async def test_daily_chips_do_not_save_a_losing_hand(room):
    await room.deal("10 6", dealer="10 8")
    await room.ask(room.alice, "daily")
    await room.click(room.alice, "Stay")
    assert room.line(room.alice).endswith("**-100** · bankroll 1,100")


async def test_two_simultaneous_daily_claims_pay_once(room):
    data = {"id": "1", "name": "blackjack", "type": 1, "options": [{"name": "daily", "type": 1}]}
    claims = [room.send(room.alice, data, kind=2) for _ in range(2)]
    await room.env.settle()
    assert sorted(private(claim)[:10] for claim in claims) == ["Here are 2", "You've had"]
    assert room.bankroll(room.alice) == 1200


async def test_a_win_past_the_largest_bankroll_is_explained(room):
    await room.deal("10 9", "10 9", dealer="10 8")
    gift = {"gift": MAX_MONEY - 104_000, "user": room.alice.id}
    sql(
        room.database,
        "UPDATE wallets SET balance = balance + :gift, worth = worth + :gift WHERE user_id = :user",
        **gift,
    )
    sql(
        room.database,
        "UPDATE ledger SET to_wallet = to_wallet + :gift, to_house = to_house - :gift "
        "WHERE user_id = :user AND kind = 'opening'",
        **gift,
    )
    await room.click(room.alice, "Stay")
    await room.click(room.bob, "Stay")
    assert room.line(room.alice).endswith("bankroll 1,000,000,000,000 · 60 not paid")
    assert "largest bankroll" in room.text
    assert room.bankroll(room.bob) == 1100
    assert "largest bankroll" in await room.admin("give", player=room.alice, amount=1)
