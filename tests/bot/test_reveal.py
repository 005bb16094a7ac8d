"""The dealer's reveal, and solo hands that a channel can watch."""

import asyncio
import json

import pytest

from bot.publisher import reveal
from tests.support.rigging import choose
from tests.support.room import lit, private, text_of


def edits(room, since):
    return [json.dumps(call.json, ensure_ascii=False) for call in room.env.http_requests[since:]]


@pytest.mark.parametrize(("draw", "result"), [("K", "Alice wins 100"), ("5", "Alice loses 100")])
async def test_the_hole_card_turns_first_and_tells_nothing_of_the_result(room, draw, result):
    await room.deal("10♥ 9♥", dealer="10♦ 6♣", then=draw)
    before = len(room.env.http_requests)
    await room.click(room.alice, "Stay")
    first, second = edits(room, before)
    assert "The dealer draws" in first and "6♣" in first and f"{draw}♠" not in first
    assert "bankroll 900" in first and "100**" not in first
    assert result in second and result in room.text


async def test_there_is_no_reveal_when_the_dealer_stays_or_under_load(room, monkeypatch):
    await room.deal("10 9", dealer="10 8")
    for _ in range(2):
        before = len(room.env.http_requests)
        await room.click(room.alice, "Stay")
        assert len(edits(room, before)) == 1
        room.stack("10 9", dealer="10 6", then="K")
        await room.bet(room.alice, 10)
        monkeypatch.setattr(room.env.bot.services.publisher.painter, "should_rest", lambda: True)


@pytest.fixture
def cut_short(monkeypatch):
    async def die():
        raise asyncio.CancelledError

    monkeypatch.setattr(reveal, "pause", die)


async def test_a_table_stopped_in_mid_reveal_ends_on_the_result(room, cut_short):
    await room.deal("10 9", dealer="10 6", then="K")
    await room.click(room.alice, "Stay")
    assert "The dealer draws" in room.text and room.bankroll(room.alice) == 1100
    await room.restart()
    await room.wait(15)
    assert "Alice wins 100" in room.text


async def test_a_private_hand_stopped_in_mid_reveal_keeps_a_button_for_it(room, stack, cut_short):
    stack("10 9", dealer="10 6", then="K")
    hand = (await room.slash(room.alice, "play", bet="100")).response
    await room.alice.click(hand, label="Stay")
    await room.restart()
    await room.alice.click(hand, label="Show the result")
    assert "You win 100" in text_of(hand)


async def test_a_public_hand_is_its_players_alone_and_leaves_the_channel_free(room, stack):
    stack("10 9", dealer="10 6", then="K")
    assert not (await room.slash(room.alice, "play", bet="100", public=True)).ephemeral
    assert "Alice to play" in room.text
    for label in ("Hit", "More", "Hint"):
        refusal = await room.click(room.bob, label)
        assert "someone else's" in private(refusal) and list(lit(refusal.response)) == ["Play solo"]
    await room.click(room.alice, "Stay")
    assert "Alice wins 100" in room.text and "Share" not in room.buttons
    assert "someone else's" in private(await room.click(room.bob, "Again"))
    watched = room.text
    stack("10 9")
    assert (await room.bet(room.bob, 10)).ephemeral and room.text == watched
    stack("10 9")
    await room.bet(room.alice, 20)
    assert "bet 20" in room.text and len(room.channel.history()) == 1
    await room.start()
    assert "Place a bet" in room.text


async def test_a_player_has_one_public_hand_and_new_ones_are_limited(room, stack):
    stack("10 9")
    await room.slash(room.alice, "play", public=True)
    assert "limited" in await room.ask(room.alice, "play", public=True)
    await room.click(room.alice, "Stay")
    await room.admin("settings", max_bet=50)  # so that the next hand is at a new table
    await room.restart(down_s=60)
    first, room.channel = room.channel, room.guild.create_text_channel("other")
    stack("10 9")
    await room.slash(room.alice, "play", public=True)
    assert (len(first.history()), len(room.channel.history())) == (0, 1)


async def test_a_manager_can_keep_solo_hands_private(room, stack):
    stack("10 9")
    await room.slash(room.alice, "play", public=True)
    await room.click(room.alice, "Stay")
    choose(room.database, room.guild.id, public_solo=False)
    assert "private in this server" in await room.ask(room.bob, "play", public=True)
    stack("10 9")
    assert (await room.click(room.alice, "Again")).ephemeral and "▶" not in room.text


async def test_an_old_public_button_never_shows_a_private_hand(room, stack):
    stack("10 9")
    await room.slash(room.alice, "play", public=True)
    await room.click(room.alice, "Stay")
    watched = room.text
    stack("5 6")
    await room.slash(room.alice, "play", bet="77")
    for label in ("Again", "Bet…"):
        assert "bet 77" in text_of((await room.click(room.alice, label)).response)
        assert room.text == watched
    await room.wait(60)
    await room.slash(room.alice, "play", public=True)
    assert "bet 77" in room.text


async def test_forget_me_takes_a_public_hand_down_and_its_buttons_stake_nothing(room, stack):
    stack("10 9")
    await room.slash(room.alice, "play", public=True)
    await room.click(room.alice, "Stay")
    again, stored = (
        room.buttons["Again"],
        room.env.backend.get_message(room.channel.id, room.table.id),
    )
    await room.forget(room.alice)
    assert room.channel.history() == []
    assert "is over" in private(*await room.press((room.bob, again), message=stored))
    assert room.bankroll(room.bob) is None
