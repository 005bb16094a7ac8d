"""The dealer's reveal: the hole card shows for a moment before the draws and the result."""

import asyncio

from bot.casino.table.frame import Frame
from bot.publisher.painter import Painter

PAUSE_S = 0.7  # the same for a win as for a loss


def first_half(frame: Frame, painter: Painter) -> Frame | None:
    """Return what to show first, if the dealer had to draw and there is time to spare."""
    return None if painter.should_rest() else frame.before_the_draws()


async def pause() -> None:
    await asyncio.sleep(PAUSE_S)
