"""The right to write to a table's message, which one process holds at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from bot.casino.table import lifecycle
from bot.casino.table.frame import LEASE_MS, Frame
from bot.clock import now_ms, running_clock
from bot.publisher.retries import CALL_TIMEOUT_S
from bot.scheduler import Scheduler
from bot.store.database import Database
from bot.store.tables import STRAY_LEASE_MS
from game.errors import NewerStateError

T = TypeVar("T")

_RENEW_MS = 1_000
_LANDING_MS = 1_500  # a request that we give up on may still be on its way


async def take(database: Database, table_id: int, *, anew: bool = False) -> Frame | None:
    """Take a table's lease if it is free, and return its frame either way."""
    now = running_clock()
    with suppress(NewerStateError):  # its own release shows it
        return await database.run_in_background(
            lambda tx: lifecycle.lease(tx, table_id, now(), anew=anew)
        )
    return None


class Lease:
    """The lease is kept in the table's row, so it comes with the newest frame."""

    def __init__(self, database: Database, scheduler: Scheduler, frame: Frame) -> None:
        self._database, self._scheduler = database, scheduler
        self.frame = frame
        # A hang or a step of the clock took it in mid-write. Discord cannot be told to drop a
        # late edit, so ours may have landed on top of the new holder's.
        self.lapsed = False

    def offer(self, frame: Frame) -> None:
        known = self.frame
        if frame.version == known.version:
            is_newer = frame.lease_ends_ms >= known.lease_ends_ms or not self._left_ms
        else:
            is_newer = frame.version > known.version
        self.frame = frame if is_newer else known

    @property
    def _left_ms(self) -> int:
        left_ms = self.frame.lease_ends_ms - now_ms()
        return 0 if left_ms > STRAY_LEASE_MS else left_ms

    @property
    def free_in_s(self) -> float:
        return self._left_ms / 1000 + 0.05

    @property
    def is_fresh(self) -> bool:
        return not self.lapsed and self._left_ms >= LEASE_MS - _RENEW_MS

    async def renew(self) -> bool:
        """Renew or take the lease, and say whether it is ours."""
        frame = await take(self._database, self.frame.table_id, anew=self.lapsed)
        self.lapsed = False
        if frame:
            self.offer(frame)
        return bool(frame and self.frame.ours)

    def _time_to_write_s(self) -> float:
        return (self._left_ms - _LANDING_MS) / 1000 if self.frame.ours else 0

    async def hold_during(self, write: Callable[[], Awaitable[T]]) -> T:
        """Renew the lease during a write, and stop the write if the lease is running out."""

        async def renew() -> float:
            await self.renew()
            return self._time_to_write_s()

        held = self._scheduler.while_leased(
            self._time_to_write_s(), renew, every_s=_RENEW_MS / 1000, longest_s=CALL_TIMEOUT_S
        )
        try:
            async with held as limit:
                return await write()
        finally:
            self.lapsed = not self.frame.ours or self._left_ms <= 0
            if limit.expired():  # our own next write must not overtake it either
                await asyncio.sleep(_LANDING_MS / 1000)
