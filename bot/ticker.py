"""Run something every few seconds, whatever the time of day does."""

from datetime import datetime, timedelta
from typing import Any

import discord
from discord.ext.tasks import Loop


class Ticker(Loop[Any]):
    def __init__(self, work: Any, seconds: float) -> None:
        super().__init__(work, seconds, 0, 0, discord.utils.MISSING, None, True, None)

    def _get_next_sleep_time(self, now: datetime = discord.utils.MISSING) -> datetime:
        # `Loop` counts on from its last run, so a step of the clock stalls it or makes it race.
        return discord.utils.utcnow() + timedelta(seconds=self.seconds or 0)
