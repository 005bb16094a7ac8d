"""A server's own days. simcord's clock starts at midnight UTC in January."""

import random
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.casino.economy import bankrolls
from bot.casino.place import Place
from bot.casino.requests import RefusedError, Request
from bot.clock import now_ms
from bot.features.settings import rules
from tests.support.panel import Panel, menus

HOUR, HOUR_MS = 3_600, 3_600_000


def hour_of_next(said, zone):
    return datetime.fromtimestamp(int(re.search(r"<t:(\d+)", said)[1]), ZoneInfo(zone)).hour


async def test_it_is_picked_by_region_and_then_city(room, proper_names):
    panel = await Panel.open(room, "Pace and messages")
    await panel.form("Time zone")
    await panel.choose("Pick a region", "The Americas")
    await panel.tap("Next")
    (menu,) = (p for p, each in menus(panel.message).items() if "Toronto" in str(each.options))
    await panel.choose(menu, "Toronto")
    assert "Time zone: **`America/Toronto`** · your choice" in panel.text
    assert hour_of_next(await room.ask(room.alice, "daily"), "America/Toronto") == 0


async def test_it_is_typed_with_suggestions(room):
    async def suggested(typed):
        name = "blackjack-admin settings"
        found = await room.manager.autocomplete(room.channel, name, "timezone", typed)
        return [each["value"] for each in found]

    assert await suggested("new y") == ["America/New_York"]
    assert len(await suggested("")) == 25 and await suggested("Gotham") == []
    for typed, name in [("new york", "America/New York"), ("Asia/Calcutta",) * 2, ("utc", "UTC")]:
        assert f"`{name}`" in await room.admin("settings", timezone=typed)
    for typed in ("Gotham", "../UTC", "Europe"):
        assert "don't know that time zone" in await room.admin("settings", timezone=typed)


async def test_a_change_or_forget_me_gives_no_extra_daily(room):
    await room.wait(16 * HOUR)  # when it is tomorrow in Tokyo
    await room.ask(room.alice, "daily")
    await room.admin("settings", timezone="Asia/Tokyo")
    assert hour_of_next(await room.ask(room.alice, "daily"), "UTC") == 0
    promised = re.search(r"<t:\d+", await room.ask(room.bob, "daily"))[0]
    await room.forget(room.bob)
    assert f"had today's chips. The next come {promised}" in await room.ask(room.bob, "daily")
    await room.wait(8 * HOUR)
    said = await room.ask(room.alice, "daily")
    assert "2 days in a row" in said and hour_of_next(said, "Asia/Tokyo") == 0


def asking(at_ms, user_id):
    return Request(at_ms, at_ms, Place(1, 2), user_id, manages_server=True)


@pytest.mark.parametrize("seed", range(3))
async def test_no_series_of_zones_gives_an_extra_daily_or_breaks_a_streak(database, seed):
    """One player tries every hour. The other always comes at the last minute that was promised."""
    whim, start_ms, hours = random.Random(seed), now_ms(), 12 * 24
    zones = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu", "Europe/Berlin"]

    def live(tx):
        eager, late, due_ms = [], [], start_ms
        for at_ms in range(start_ms, start_ms + hours * HOUR_MS, HOUR_MS):
            if whim.random() < 0.1:
                rules.change(tx, asking(at_ms, 9), {"timezone": whim.choice(zones)})
            try:
                eager.append(bankrolls.claim_daily(tx, asking(at_ms, 7)).today.streak)
            except RefusedError:
                assert eager
            assert len(eager) <= (at_ms - start_ms) // (24 * HOUR_MS) + 2
            if at_ms + HOUR_MS > due_ms:
                claim = bankrolls.claim_daily(tx, asking(due_ms, 8))
                late.append(claim.today.streak)
                due_ms = claim.tomorrow.opens_ms + 24 * HOUR_MS - 60_000
        return eager, late

    for streaks in await database.run(live):
        assert streaks == list(range(1, len(streaks) + 1)) and len(streaks) > 5


@pytest.mark.parametrize("first", ["2027-03-26", "2027-10-29"])
async def test_daylight_saving_gives_one_daily_a_day_and_keeps_the_streak(database, first):
    zone = ZoneInfo("Europe/Berlin")
    start_ms = int(datetime.fromisoformat(first).replace(tzinfo=zone).timestamp()) * 1000

    def live(tx):
        rules.change(tx, asking(start_ms, 9), {"timezone": zone.key})
        for at_ms in range(start_ms, start_ms + 110 * HOUR_MS, HOUR_MS):
            try:
                streak = bankrolls.claim_daily(tx, asking(at_ms, 7)).today.streak
            except RefusedError:
                continue
            yield datetime.fromtimestamp(at_ms // 1000, zone).hour, streak

    assert await database.run(lambda tx: list(live(tx))) == [(0, day) for day in range(1, 6)]
