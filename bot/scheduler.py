"""Work in flight, kept track of so that a shutdown can wait for it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self.closing = False

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object] | None:
        if self.closing:
            work.close()
            return None
        task = asyncio.create_task(work)
        task.add_done_callback(_report)
        self.track(task)
        return task

    def track(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def finish(self, within_s: float) -> bool:
        """Say whether everything ended in time."""
        self.closing = True
        if self._running:
            _, late = await asyncio.wait(self._running, timeout=within_s)
            for task in late:
                task.cancel()
            return not late
        return True


def _report(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("A background task failed.", exc_info=error)
