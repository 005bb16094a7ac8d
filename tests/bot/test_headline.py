"""The table's first line and its edge, and the sentences that must be true beneath them."""

import discord
import pytest

from bot.render.layout import Edge
from tests.support.room import alt_text_of, lit, parts, private, text_of


def top(message):
    (container,) = parts(message, discord.ui.Container)
    return text_of(message).splitlines()[0], int(container.accent_colour)


@pytest.mark.parametrize(
    ("hand", "dealer", "taps", "line", "edge"),
    [
        ("10 6", "10 8", [], "Your move", Edge.BLUE),
        ("10 6", "A 8", [], "Insurance?", Edge.BLUE),
        ("A K", "10 8", [], "Blackjack! You win 150", Edge.GOLD),
        ("10 9", "10 8", ["Stay"], "You win 100", Edge.GREEN),
        ("10 8", "10 8", ["Stay"], "Push. You keep your bet", Edge.GREY),
        ("10 6", "10 8", ["Hit"], "Bust. You lose 100", Edge.RED),
        ("10 6", "10 8", ["Surrender"], "You lose 50", Edge.RED),
        ("10 6", "A K", ["Insurance"], "You break even", Edge.GREY),
    ],
)
async def test_a_solo_hand_speaks_to_its_player(room, stack, hand, dealer, taps, line, edge):
    stack(hand, dealer=dealer, then="K")
    message = (await room.slash(room.alice, "play", bet="100")).response
    for label in taps:
        await room.alice.click(message, label=label)
    assert top(message) == (f"**{line}**", edge)


@pytest.mark.parametrize(
    ("hands", "line", "edge"),
    [
        (["10 6"], "Alice loses 100", Edge.RED),
        (["10 8"], "Alice breaks even", Edge.GREY),
        (["10 6", "10 9"], "Bob wins 100", Edge.GREEN),
        (["10 6", "A K"], "Blackjack! Bob wins 150", Edge.GOLD),
        (["10 9", "10 6", "10 9"], "Alice and Carol win", Edge.GREEN),
        (["10 9", "10 9"], "Everyone wins", Edge.GREEN),
        (["10 9", "10 9", "10 9", "10 6"], "3 players win", Edge.GREEN),
        (["10 6", "10 7"], "The dealer wins", Edge.RED),
        (["10 6", "10 8"], "Nobody wins", Edge.RED),
    ],
)
async def test_a_shared_table_says_who_won(room, hands, line, edge):
    await room.start(rules="Vegas", players=len(hands))
    room.stack(*hands, dealer="10 8")
    for player in [room.alice, room.bob, room.carol, room.member("Dan")][: len(hands)]:
        await room.click(player, "100")
    assert top(room.table) == ("**Alice to play** · Round 1", Edge.BLUE)
    await room.all_stay()
    assert top(room.table) == (f"**{line}** · Round 1", edge)


async def test_the_text_gives_bankrolls_and_rules_only_in_place_of_the_picture(room):
    await room.deal("10 6", dealer="10 8", rules="Vegas")
    assert "bankroll" not in room.text and "3:2" not in room.text
    assert "bankroll 900" in alt_text_of(room.table) and "3:2" in alt_text_of(room.table)
    await room.admin("settings", pictures=False)
    room.channel = room.guild.create_text_channel("plain")
    await room.deal("10 6", dealer="10 8", rules="Vegas")
    assert "bankroll 800" in room.text and "3:2" in room.text


async def test_insurance_with_no_hole_card_waits_for_the_second_card(room):
    await room.deal("10 9", dealer="A", then="K", rules="European")
    await room.click(room.alice, "Insurance")
    assert "waits for the dealer's second card" in room.text and "is lost" not in room.text
    await room.all_stay()
    assert room.bankroll(room.alice) == 1000


async def test_nobody_is_promised_a_round_after_the_last(room):
    await room.deal("10 9", dealer="10 8")
    await room.click(room.bob, "Join")
    await room.ask(room.alice, "end")
    assert "its last" in room.text and "watching" in room.line(room.bob)
    assert "next round" not in room.text and "Join" not in room.buttons


async def test_a_right_to_left_name_cannot_turn_its_line_around(room):
    player = room.member("محمد")
    await room.start(players=1)
    room.stack("10 9", dealer="10 8")
    await room.click(player, "100")
    assert "\u2068محمد\u2069 to play" in room.text
    assert f"▶ \u2068{player.mention}\u2069 `" in room.text


async def test_someone_who_left_in_mid_hand_is_told_so(room):
    await room.deal("10 9", "10 6", dealer="10 8")
    await room.click(room.bob, "Leave")
    assert "You have left" in private(await room.click(room.bob, "Hit"))


async def test_someone_with_a_seat_is_not_told_to_take_one(room):
    await room.start()
    await room.bob.click((await room.slash(room.bob, "start")).response, label="Take a seat")
    assert "Place your bets" in room.text and "take a seat" not in room.text


async def test_play_again_keeps_within_a_members_limits_and_says_so(room):
    await room.slash(room.manager, "start", money=500_000, rules="Vegas")
    await room.ask(room.manager, "end")
    assert "keeps within" in private(await room.click(room.alice, "Play again"))
    assert "New players get 1,000 chips" in room.text and "Vegas" in await room.more(room.bob)


async def test_a_refusal_for_want_of_a_table_opens_one(room):
    refusal = (await room.slash(room.alice, "table")).response
    assert list(lit(refusal)) == ["Open a table", "Play solo"]
    await room.alice.click(refusal, label="Open a table")
    assert "Place a bet" in room.text
