"""The one source of the time of day, which simcord can move."""

import time
from collections.abc import Callable

import discord


def now_ms() -> int:
    return round(discord.utils.utcnow().timestamp() * 1000)


def running_clock() -> Callable[[], int]:
    """Return a clock for work that may wait in a queue and then run on another thread."""
    set_ms, set_at = now_ms(), time.perf_counter()
    return lambda: set_ms + round((time.perf_counter() - set_at) * 1000)
