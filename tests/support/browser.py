"""Open one of simcord's local pages in the installed Chromium."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@asynccontextmanager
async def page_at(url, width=1100, height=1000, scale=1):
    async with async_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        size = {"width": width, "height": height}
        page = await browser.new_page(viewport=size, device_scale_factor=scale)
        page.set_default_timeout(120_000)  # for a busy machine
        await page.goto(url)
        yield page
        await browser.close()
