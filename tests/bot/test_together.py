"""`pace:Together`."""

import re

import pytest

from game.proof_file import read_proof
from tests.support.pages import rules_of
from tests.support.room import private

TOGETHER = {"pace": "Together", "rules": "Vegas"}


@pytest.mark.on_both_databases
async def test_anothers_move_never_makes_a_click_stale_but_your_own_does(room):
    await room.deal("10 2", "10 3", "10 4", dealer="10 7", then="5 6 4", **TOGETHER)
    assert room.text.count("▶") == 3
    hit = room.buttons["Hit"]
    for player in (room.carol, room.alice, room.bob):
        assert not (await room.press((player, hit)))[0].ephemeral
    assert "moved on" in private(*await room.press((room.carol, hit)))
    assert re.findall(r"\*\*(\d+)\*\* · bet", room.text) == ["18", "17", "19"]
    stay = room.buttons["Stay"]
    await room.restart()
    await room.press(*[(player, stay) for player in (room.alice, room.bob, room.carol)] * 2)
    assert [room.bankroll(who) for who in (room.alice, room.bob, room.carol)] == [1100, 1000, 1100]


async def test_everyone_absent_is_timed_out_by_the_one_clock(room):
    await room.deal("10 9", "8 8", "10 9", dealer="10 7", then="10 10", **TOGETHER)
    await room.wait(5)
    await room.click(room.bob, "Split")
    await room.click(room.alice, "Stay")
    assert "have played your hand" in private(await room.click(room.alice, "Hit"))
    await room.wait(24)
    assert room.text.count("▶") == 2
    await room.wait(1)
    assert (room.text.count("▶"), room.text.count("timed out")) == (0, 2)


async def test_a_late_move_buys_time_for_its_maker_alone(room):
    await room.admin("settings", turn_seconds=300)
    await room.deal("2 3", "10 9", dealer="10 7", then="4", **TOGETHER)
    await room.wait(285)
    await room.click(room.alice, "Hit")
    await room.wait(15)
    assert (room.line(room.alice)[0], "timed out" in room.line(room.bob)) == ("▶", True)
    await room.wait(5)
    assert "timed out" in room.line(room.alice)


async def test_insurance_hints_and_anothers_lit_button(room):
    await room.admin("settings", turn_seconds=300)
    await room.deal("10 6", "8 8", dealer="A 7", **TOGETHER)
    await room.click(room.bob, "Insurance")
    await room.wait(200)
    await room.click(room.alice, "No insurance")
    await room.wait(200)
    assert "Best move: Surrender" in private(await room.click(room.alice, "Hint"))
    assert "Best move: Split" in private(await room.click(room.bob, "Hint"))
    assert "same value" in private(await room.click(room.alice, "Split"))


async def test_a_tournament_played_together_has_a_true_proof(room):
    await room.start(pace="Together", mode="Tournament", rounds=2, players=2)
    for _ in range(2):
        for player, label in [(room.alice, "10"), (room.bob, "10"), (room.bob, "Hit")]:
            await room.click(player, label)
        await room.all_stay()
    assert "🏆" in room.text
    answer = await room.slash(room.bob, "verify")
    proof = read_proof(await answer.response.attachments[0].read())
    assert (proof.verify(), len(proof.rounds), "dealt rounds" in private(answer)) == (0, 2, True)


async def test_a_server_can_make_it_the_default(room):
    assert "Pace: **Together**" in await room.admin("settings", pace="Together")
    await room.deal("10 9", "10 9", dealer="10 8")
    assert "for your hand" in await rules_of(room, room.alice)
    assert room.text.count("▶") == 2
