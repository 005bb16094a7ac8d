"""The table at 390 px, in Chromium. Vegas has the most buttons, so it is the tallest."""

import pytest

from tests.support.browser import CHROMIUM
from tests.support.phone import phone

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
HANDS = ["8 8", "J 8", "A 5", "K Q", "9 7", "10 5", "9 9"]


@pytest.mark.parametrize(("seats", "most", "mode"), [(3, 520, "Tournament"), (7, 640, "Bankroll")])
async def test_a_round_fits_a_phone_with_the_stakes_on_the_bottom_line(room, seats, most, mode):
    players = [room.alice, *map(room.member, ["Ben", "Carla", "Dan", "Eve", "Gus", "Ida"])][:seats]
    await room.admin("settings", bet_seconds=300, turn_seconds=300)
    await room.start(rules="Vegas", mode=mode, players=seats)
    room.stack(*HANDS[:seats], dealer="A 7")
    async with phone(room) as screen:
        for player in players:
            await room.click(player, "100")
        looks = {"insurance": await screen.look()}
        for player in players:
            await room.click(player, "No insurance")
        looks["play"] = await screen.look()
        await room.all_stay()
        for player in players[:2]:
            await room.click(player, "50")
        looks["results and new bets"] = betting = await screen.look()
    heights = {phase: look.height for phase, look in looks.items()}
    assert max(heights.values()) <= most, heights
    stakes = {up for label, _, up in betting.buttons if label in ("Same bet", "10", "50", "100")}
    assert stakes == {min(up for _, _, up in betting.buttons)}
