"""Make the README's picture: the real bot, dealt a stacked shoe, in simcord's page."""

import asyncio
import tempfile
from contextlib import closing
from pathlib import Path

import simcord

from bot.client import BlackjackBot
from bot.store.database import Database
from bot.store.migrate import migrate
from tests.support.browser import page_at
from tests.support.room import Room


async def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Database(f"sqlite:///{folder}/db")) as store,
    ):
        migrate(store)
        async with simcord.run(BlackjackBot(store), shard_count=1) as env:
            room = Room(env, store)
            await room.start(rules="Vegas", decks=2, container="List")
            room.stack("A♠ K♥", "6♦ 5♣", "8♥ 8♠", dealer="6♣ 10♦", then="9♥")
            for member, label in [(room.alice, "100"), (room.bob, "50"), (room.carol, "250")]:
                await room.click(member, label)
            await room.click(room.alice, "Deal")
            await room.click(room.bob, "Double")
            async with (
                env.preview(room.channel, viewers=[room.carol], layout="channel") as preview,
                page_at(preview.url, width=680, scale=1.5) as page,
            ):
                # The page's own code font has no suits, and falls back to dark emoji.
                await page.locator("code").first.wait_for()
                await page.eval_on_selector_all(
                    "code", "all => all.forEach(c => c.style.fontFamily = 'DejaVu Sans Mono')"
                )
                chat = page.locator("#channel-message-list")
                await chat.locator("img[alt^='Blackjack table']").wait_for()
                await page.wait_for_timeout(1000)
                await chat.screenshot(path=Path(__file__).with_name("table.png"))
            await env.bot.finish()


if __name__ == "__main__":
    asyncio.run(main())
