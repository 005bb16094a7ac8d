"""The one way to do something later, and the work in flight that a shutdown waits for.

It holds nothing that matters after a crash. What must happen is stored, as a table's deadline or
as a chore, and the sweep brings it here again.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Hashable
from contextlib import asynccontextmanager, suppress
from typing import Any

from bot.clock import now_ms
from bot.store.errors import UnavailableError

log = logging.getLogger(__name__)

Work = Callable[[], Coroutine[Any, Any, object]]


class Scheduler:
    def __init__(self) -> None:
        self.sleep: Callable[[float], Awaitable[None]] = asyncio.sleep  # simcord brings its own
        self.closing = False
        self._waiting: dict[Hashable, tuple[int, asyncio.Task[None]]] = {}
        self._running: set[asyncio.Task[Any]] = set()

    def at(self, key: Hashable, when_ms: int, work: Work) -> None:
        """Run `work` at a time of day, in place of whatever was waiting under this key.

        The wait is measured now, so a later step of the clock neither stalls nor hurries it.
        """

        async def wait(delay_ms: int) -> None:
            if delay_ms > 0:
                await self.sleep(delay_ms / 1000)
            del self._waiting[key]
            self.spawn(work())

        self.cancel(key)
        if not self.closing:
            self._waiting[key] = when_ms, asyncio.create_task(wait(when_ms - now_ms()))

    def after(self, key: Hashable, seconds: float, work: Work) -> None:
        self.at(key, now_ms() + round(seconds * 1000), work)

    def cancel(self, key: Hashable) -> None:
        if waiting := self._waiting.pop(key, None):
            waiting[1].cancel()

    def when(self, key: Hashable) -> int | None:
        """Return the time that this key is waiting for, if it is waiting."""
        return self._waiting[key][0] if key in self._waiting else None

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object] | None:
        """Start work now, unless the bot is stopping."""
        if self.closing:
            work.close()
            return None
        task = asyncio.create_task(work)
        task.add_done_callback(_report)
        self.track(task)
        return task

    def track(self, task: asyncio.Task[Any]) -> None:
        """Have a shutdown wait for a task that began elsewhere."""
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    @asynccontextmanager
    async def while_leased(
        self,
        left_s: float,
        renew: Callable[[], Awaitable[float]],
        *,
        every_s: float,
        longest_s: float,
    ) -> AsyncIterator[asyncio.Timeout]:
        """Keep renewing a lease during a block, and time the block out if the lease runs out.

        `renew` returns the seconds then left. Work that went on would race the next holder's.
        """
        loop = asyncio.get_running_loop()
        latest = loop.time() + longest_s

        async def keep(limit: asyncio.Timeout) -> None:
            while True:
                await self.sleep(every_s)
                with suppress(UnavailableError):
                    left_s = await renew()
                    if not limit.expired():
                        limit.reschedule(min(loop.time() + left_s, latest))

        async with asyncio.timeout(left_s) as limit:
            keeping = asyncio.create_task(keep(limit))
            try:
                yield limit
            finally:
                keeping.cancel()

    async def finish(self, within_s: float) -> bool:
        """Drop what is waiting, let what is running end, and say whether it all did in time."""
        self.closing = True
        for key in list(self._waiting):
            self.cancel(key)
        if not self._running:
            return True
        _, late = await asyncio.wait(self._running, timeout=within_s)
        for task in late:
            task.cancel()
        return not late


def _report(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("A background task failed.", exc_info=error)
