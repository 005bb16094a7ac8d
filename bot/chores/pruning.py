"""Delete what has outlived its use, once an hour."""

from bot.background.chores import NOW, Again
from bot.chores.tools import Tools
from bot.clock import now_ms
from bot.store import deletions, pings, retention
from bot.store.chores import Chore

_EVERY_MS = 3_600_000
_A_LEAP_MS = 3 * _EVERY_MS


class Pruner:
    def __init__(self) -> None:
        self._expected_ms: int | None = None

    async def __call__(self, tools: Tools, _chore: Chore) -> Again:
        """Prune one batch. After a leap of the clock, wait a day: what goes stays gone."""
        now = now_ms()
        if self._expected_ms and now - self._expected_ms > _A_LEAP_MS:
            self._expected_ms = now + retention.DAY_MS
        elif await tools.change(retention.prune, now):
            self._expected_ms = now
            return NOW
        else:
            await tools.change(deletions.ask_for_strays)
            await tools.change(pings.ask_for_strays)
            self._expected_ms = now + _EVERY_MS
        return Again(self._expected_ms)
