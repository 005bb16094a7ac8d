"""One piece of work on its way through a database thread, and the right to give up on it."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.chores import Due
from bot.store.errors import UnavailableError

FINISH_WITHIN_S, _LOOK_S = 10, 1


class Job:
    """A deadline for one transaction. Giving up and committing share a lock, so only one wins."""

    def __init__(self, start_within_s: float) -> None:
        self.queued_at = time.perf_counter()
        self.started = self.may_have_committed = False
        self.asked: list[Due] = []
        self._deadline = self.queued_at + start_within_s
        self._abandoned = False
        self._lock = threading.Lock()

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.perf_counter()

    def start(self) -> bool:
        """Begin, unless it is too late to."""
        with self._lock:
            self.started = not self._abandoned and self.seconds_left > 0
            if self.started:
                self._deadline = time.perf_counter() + FINISH_WITHIN_S
            return self.started

    def about_to_commit(self) -> None:
        with self._lock:
            if self._abandoned:
                raise UnavailableError("nobody is waiting for the transaction any more")
            self.may_have_committed = True

    @asynccontextmanager
    async def watched(self) -> AsyncIterator[None]:
        """Raise TimeoutError at the deadline, and abandon the work however the wait ends."""
        async with asyncio.timeout(None) as limit:
            self._timer = asyncio.get_running_loop().call_later(_LOOK_S, self._look, limit)
            try:
                yield
            finally:
                self._timer.cancel()
                self._abandon()

    def _look(self, limit: asyncio.Timeout) -> None:
        # The deadline moves when the work starts, on a thread that cannot move a timer.
        if (left_s := self.seconds_left) > 0:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(min(left_s, _LOOK_S), self._look, limit)
        else:
            limit.reschedule(0)

    def _abandon(self) -> None:
        """Bar the work from starting, and from beginning a commit."""
        with self._lock:
            self._abandoned = True
