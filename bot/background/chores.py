"""Run each stored chore when it is due, in one process at a time.

A chore's handler compares what is stored with what should be, and does the next step. So one that
is cut short at any point can simply be run again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.casino.table.frame import THIS_PROCESS
from bot.clock import now_ms
from bot.publisher.reply import DISCORD_ERRORS, describe
from bot.scheduler import Scheduler
from bot.store import chores
from bot.store.chores import Chore, Kind
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.store.tables import Shards
from bot.store.transaction import Transaction
from bot.ticker import Ticker
from game.errors import NewerStateError

log = logging.getLogger(__name__)

HORIZON_MS = 20_000  # the sweep finds what lies beyond
_HOLD_MS, _RENEW_S, _LONGEST_S = 6_000, 2, 120
_RETRY_MS, _AFTER_A_BUG_MS = 5_000, 600_000
_AT_ONCE = 4


class Again(NamedTuple):
    at_ms: int | None  # None if it is done
    rest_ms: int = 0  # not before this, even if it is asked for


DONE, NOW = Again(None), Again(0)
Handler = Callable[[Chore], Awaitable[Again]]


class Chores:
    def __init__(self, database: Database, scheduler: Scheduler, shards: Shards) -> None:
        self._database, self._scheduler, self._shards = database, scheduler, shards
        self.handlers: Mapping[Kind, Handler] = {}
        self.on_wake: Callable[[], None] = lambda: None
        self._planned: dict[Chore, int] = {}
        self._running: dict[Chore, asyncio.Event] = {}
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._ticker: Ticker | None = None

    def stop(self) -> None:
        if self._ticker:
            self._ticker.cancel()

    def wake(self) -> None:
        """Call this after a commit that may have asked for a chore."""
        self._scheduler.spawn(self._look())
        self.on_wake()

    async def _look(self) -> None:
        with suppress(UnavailableError):  # the sweep looks too
            look = partial(
                chores.upcoming, shards=self._shards, now_ms=now_ms(), within_ms=HORIZON_MS
            )
            self.plan(await self._database.run_in_background(look, write=False))

    def plan(self, upcoming: Mapping[Chore, int]) -> None:
        now = now_ms()
        for chore, at_ms in upcoming.items():
            self._planned.pop(chore, None)
            if at_ms <= now:
                self._scheduler.spawn(self.do(chore, wait=False))
            elif at_ms <= now + HORIZON_MS:
                self._planned[chore] = at_ms
        if self._planned and not self._ticker and not self._scheduler.closing:
            self._ticker = Ticker(self._tick, 1)
            self._ticker.start()

    async def _tick(self) -> None:
        self.plan(dict(self._planned))
        if self._ticker and not self._planned:
            self._ticker.stop()
            self._ticker = None

    async def do(self, chore: Chore, *, wait: bool = True) -> None:
        """Run it now, if it is due and no other process has it."""
        if running := self._running.get(chore):
            if wait:
                await running.wait()
            return
        self._running[chore] = asyncio.Event()
        try:
            async with self._turns:
                await self._take_and_run(chore)
        except UnavailableError:
            return  # its hold runs out, and the sweep finds it
        finally:
            self._running.pop(chore).set()
        self.wake()

    async def _take_and_run(self, chore: Chore) -> None:
        run, began = self._database.run_in_background, now_ms()
        asked = await run(lambda tx: chores.take(tx, chore, THIS_PROCESS, began, began + _HOLD_MS))
        if asked is None:
            return
        again, ended = await self._run(chore), now_ms()
        at_ms = again.at_ms and min(again.at_ms, ended + chores.FURTHEST_MS)

        def finish(tx: Transaction) -> None:
            if chores.hold(tx, chore, THIS_PROCESS, again.rest_ms and ended + again.rest_ms):
                chores.finish(tx, chore, asked, at_ms)

        await run(finish)

    async def _run(self, chore: Chore) -> Again:
        try:
            async with asyncio.timeout(_LONGEST_S) as limit:
                keeping = asyncio.create_task(self._keep(chore, limit))
                try:
                    return await self.handlers[chore.kind](chore)
                finally:
                    keeping.cancel()
        except (*DISCORD_ERRORS, UnavailableError) as error:
            log.warning("The %s chore will be tried again: %s", chore.kind, describe(error))
            return Again(0, _RETRY_MS)
        except NewerStateError:
            return Again(0, _RETRY_MS)  # its own release may take it meanwhile
        except Exception:
            log.exception("The %s chore failed; it will run again.", chore.kind)
            return Again(now_ms() + _AFTER_A_BUG_MS, _RETRY_MS)

    async def _keep(self, chore: Chore, limit: asyncio.Timeout) -> None:
        """Renew the hold, and stop the work as soon as that fails."""
        with suppress(UnavailableError):
            while True:
                await asyncio.sleep(_RENEW_S)
                hold = partial(
                    chores.hold, chore=chore, holder_id=THIS_PROCESS, until_ms=now_ms() + _HOLD_MS
                )
                if not await self._database.run_in_background(hold):
                    break
        if not limit.expired():
            limit.reschedule(0)
