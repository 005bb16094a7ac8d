"""Wait for what another process does in its own time."""

import asyncio


async def until(condition, within_s=60):
    async with asyncio.timeout(within_s):
        while not condition():
            await asyncio.sleep(0.05)
