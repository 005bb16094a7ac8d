"""How many askers share slow work: by turns in bounded queues, at a pace, or all at once."""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Limit(NamedTuple):
    at_once: int
    most: float = math.inf  # being served or waiting


class QueueFullError(Exception):
    """Too many are waiting already."""


@dataclass(slots=True)
class _Queue:
    places: asyncio.Semaphore
    length: int = 0


class Turns:
    """A queue for everyone, fed by one for each first key, each fed by one for each second key.

    Only a few from any queue stand in the next, so a long one delays nobody outside it.
    """

    def __init__(self, *limits: Limit) -> None:
        self.limits = limits  # widest first
        self._queues: dict[tuple[Hashable, ...], _Queue] = {}

    @asynccontextmanager
    async def take(self, *keys: Hashable) -> AsyncIterator[None]:
        """Wait for a turn, such as `take(server, user)`, or refuse at once."""
        names = [keys[:depth] for depth in range(len(keys), -1, -1)]
        for name in names:
            length = self._queues[name].length if name in self._queues else 0
            if length >= self.limits[len(name)].most:
                raise QueueFullError
        async with AsyncExitStack() as stack:
            queues = [self._join(name) for name in names]
            for name in names:
                stack.callback(self._leave, name)
            for queue in queues:
                await stack.enter_async_context(queue.places)
            yield

    def _join(self, name: tuple[Hashable, ...]) -> _Queue:
        if name not in self._queues:
            self._queues[name] = _Queue(asyncio.Semaphore(self.limits[len(name)].at_once))
        self._queues[name].length += 1
        return self._queues[name]

    def _leave(self, name: tuple[Hashable, ...]) -> None:
        self._queues[name].length -= 1
        if not self._queues[name].length:
            del self._queues[name]


class Pacer:
    """Spreads out a burst, so that other work can get in between. It refuses nobody."""

    def __init__(self, gap_s: float, longest_s: float) -> None:
        self._gap_s, self._longest_s = gap_s, longest_s
        self._next_at = -math.inf

    def delay_s(self) -> float:
        """Book the next free moment, and return how far off it is."""
        now = monotonic()
        delay_s = min(max(self._next_at - now, 0), self._longest_s)
        self._next_at = now + delay_s + self._gap_s
        return delay_s


class SharedWork:
    """Whoever asks for work that is under way waits for that, and starts no more."""

    def __init__(self) -> None:
        self._under_way: dict[Hashable, asyncio.Future[None]] = {}

    async def run(self, key: Hashable, work: Callable[[], Awaitable[None]]) -> None:
        if key not in self._under_way:
            self._under_way[key] = asyncio.ensure_future(work())
            self._under_way[key].add_done_callback(lambda _: self._under_way.pop(key))
        await shielded(self._under_way[key])


async def shielded(future: asyncio.Future[T]) -> T:
    """Wait for a future that goes on if the wait is given up, and whose error then goes unsaid."""
    future.add_done_callback(lambda done: done.cancelled() or done.exception())
    return await asyncio.shield(future)
