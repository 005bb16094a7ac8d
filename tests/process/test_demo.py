import asyncio
import re
import signal
import sys

import pytest

from tests.support.browser import CHROMIUM, page_at

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


def launch(bots, module):
    return bots.launch(sys.executable, "-m", module, "demo", "--no-browser", DISCORD_TOKEN="")


async def test_a_round_can_be_played_in_the_demo_with_no_token(bots, tmp_path):
    demo = launch(bots, "bot")
    address = await bots.prints(demo, r"Play at (\S+)\n")
    async with page_at(address[1]) as page:
        chat = page.locator("#channel-message-list")

        def button(names):
            return chat.get_by_role("button", name=re.compile(f"^({names})$"))

        await button("100").click()
        await chat.get_by_text("Cards are dealt").wait_for()
        await button("Deal").click()
        await chat.get_by_text("Cards are dealt").wait_for(state="detached")
        for label in ("No insurance", "Stay"):  # unless a blackjack ends it first
            if await button(label).count():
                await button(label).click()
                await button(label).wait_for(state="detached")
        assert re.search(
            r"(Win|Lose|Push).* bankroll (900|1,000|1,100|1,150)", await chat.inner_text()
        )
    demo.send_signal(signal.SIGINT)
    assert await asyncio.to_thread(demo.wait, 15) == 0
    assert list(tmp_path.glob("*.db")) == []


async def test_the_demo_ends_quietly_after_a_picture_was_dropped_half_decoded(bots):
    demo = launch(bots, "tests.support.dropped_picture")
    address = await bots.prints(demo, r"Play at (\S+)\n")
    async with page_at(address[1]):
        await bots.prints(demo, "A pipe was left unread")
    demo.send_signal(signal.SIGINT)
    assert await asyncio.to_thread(demo.wait, 15) == 0
    assert "Event loop is closed" not in bots.log
