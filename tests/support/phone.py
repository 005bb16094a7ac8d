"""The table as a 390 px phone shows it, in simcord's page."""

import asyncio
from contextlib import asynccontextmanager
from typing import NamedTuple

from tests.support.browser import page_at

_MEASURE = """message => {
    const box = element => element.getBoundingClientRect();
    const title = box(message.querySelector('.text-display'));
    const buttons = [...message.querySelectorAll('button.component-button')];
    const end = box(buttons.at(-1)).bottom;
    const place = b => [b.innerText, Math.round(box(b).x), Math.round(end - box(b).y)];
    return [Math.round(end - title.top), buttons.map(place)];
}"""


class Look(NamedTuple):
    height: int  # from the title to the last button
    buttons: list  # each one's label, left edge and distance from the bottom


class Phone:
    def __init__(self, room, preview, page):
        self.room, self.preview, self.page = room, preview, page

    async def look(self, save_as=None):
        await self.preview.refresh()
        await self.page.reload()
        message = self.page.locator("#channel-message-list .component-container").last
        await message.locator("img[alt^='Blackjack table']").wait_for()
        async with asyncio.timeout(30):
            while not await message.locator("img").evaluate("image => image.naturalWidth"):
                await asyncio.sleep(0.05)
        await self.page.evaluate("document.fonts.ready")
        if save_as:
            await message.screenshot(path=save_as)
        return Look(*await message.evaluate(_MEASURE))


@asynccontextmanager
async def phone(room, scale=1):
    async with (
        room.env.preview(room.channel, viewers=[room.alice], layout="channel") as preview,
        page_at(preview.url, width=390, height=1500, scale=scale) as page,
    ):
        yield Phone(room, preview, page)
