"""The table at 390 px, in Chromium. Vegas has the most buttons, so it is the tallest."""

import pytest

from tests.support.browser import CHROMIUM
from tests.support.phone import phone

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


@pytest.mark.parametrize("mode", ["Bankroll", "Tournament"])
async def test_three_seats_fit_a_phone_and_no_button_moves(room, mode):
    players = room.alice, room.bob, room.carol
    await room.admin("settings", bet_seconds=300, turn_seconds=300)
    await room.start(rules="Vegas", shuffle="Every round", mode=mode)
    async with phone(room) as screen:
        looks = {"empty": await screen.look()}
        for player in players:
            await room.click(player, "100")
        looks["bets"] = await screen.look()
        room.stack("10 2", "J 8", "A 5", dealer="A 7", then="8")
        await room.click(room.alice, "Deal")
        looks["insurance"] = await screen.look()
        for player, label in zip(players, ["Insurance", "No insurance", "Insurance"], strict=True):
            await room.click(player, label)
        await room.click(room.alice, "Hit")
        looks["play"] = await screen.look()
        await room.all_stay()
        await room.click(room.bob, "50")
        looks["results, bets and a fresh shoe"] = await screen.look()
        await room.ask(room.alice, "end")
        closed = await screen.look()
    heights = {phase: look.height for phase, look in (looks | {"closed": closed}).items()}
    assert max(heights.values()) <= 620, heights
    assert all(look.buttons == looks["empty"].buttons for look in looks.values())
