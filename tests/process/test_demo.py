import asyncio
import re
import signal
import sys
from contextlib import suppress

import pytest
from playwright.async_api import TimeoutError as PageTimeout

from tests.support.browser import CHROMIUM, page_at

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


def launch(bots, module):
    return bots.launch(sys.executable, "-m", module, "demo", "--no-browser", DISCORD_TOKEN="")


async def test_a_round_can_be_played_in_the_demo_with_no_token(bots, tmp_path):
    demo = launch(bots, "bot")
    address = await bots.prints(demo, r"Play at (\S+)\n")
    async with page_at(address[1]) as page:
        table = page.locator("#channel-message-list .component-container").last

        def button(name):
            return table.get_by_role("button", name=name, exact=True, disabled=False)

        # The README's step, done as the demo's own message says.
        await button("Play solo").wait_for()
        composer = page.locator("#channel-composer-input")
        await composer.press_sequentially("/blackjack start")
        await composer.press("Tab")
        for option, value in {"decks": "5", "container": "List", "money": "1000"}.items():
            await page.get_by_text(re.compile(r"^\+\d+ (options|more)$")).click()
            await page.get_by_role("option", name=re.compile(f"^{option}")).click()
            await page.keyboard.type(value)
            if option == "container":
                await page.get_by_role("option", name=value).click()
        await page.keyboard.press("Enter")
        await button("More").click()
        await page.get_by_text("260 cards left in the List shoe").last.wait_for()
        await button("100").click()
        await table.get_by_text("Cards are dealt").wait_for()
        await button("Stay").wait_for(timeout=60_000)  # dealt by the countdown, with no Refresh
        result = table.get_by_text(re.compile(r" · ([-+]100|Push)"))
        async with asyncio.timeout(60):
            while not await result.count():  # the page drops a click made as it redraws
                with suppress(PageTimeout):
                    await button("Stay").click(timeout=2_000)
                await asyncio.sleep(1)
    demo.send_signal(signal.SIGINT)
    assert await asyncio.to_thread(demo.wait, 15) == 0
    assert list(tmp_path.glob("*.db")) == []


async def test_the_demo_ends_quietly_after_a_picture_was_dropped_half_decoded(bots):
    """A dropped click or a quick decoder can spoil the race, which is then run again."""
    dropped = "A pipe was left unread"
    for attempt in range(1, 5):
        demo = launch(bots, "tests.support.dropped_picture")
        address = await bots.prints(demo, rf"(?s)\A(?:.*?Play at (\S+)\n){{{attempt}}}")
        async with page_at(address[1]) as page:
            with suppress(TimeoutError, PageTimeout):
                solo = page.get_by_role("button", name="Play solo", exact=True, disabled=False)
                await solo.click()
                await page.get_by_role("button", name="Submit").click()
                await bots.prints(demo, dropped)
        demo.send_signal(signal.SIGINT)
        assert await asyncio.to_thread(demo.wait, 15) == 0
        if dropped in bots.log:
            break
    assert dropped in bots.log and "Event loop is closed" not in bots.log


SLOW_WORKERS = """
import sys, time
from bot.__main__ import main
sys.exit(main()) if __name__ == "__main__" else time.sleep(5)
"""


async def test_the_demo_starts_on_a_slow_machine_and_time_passes_by_itself(bots, tmp_path):
    """The lobby rests for five seconds after each edit, so only a running clock updates it."""
    (tmp_path / "slow_workers.py").write_text(SLOW_WORKERS)
    address = await bots.prints(launch(bots, "slow_workers"), r"Play at (\S+)\n")
    async with page_at(address[1]) as page:
        await page.get_by_text("No public table is open").last.wait_for()
        composer = page.locator("#channel-composer-input")
        await composer.press_sequentially("/blackjack start")
        await composer.press("Tab")
        await page.locator("#send-message").click()
        await page.get_by_text("seats free").last.wait_for(timeout=60_000)
