"""Run each stored chore when it is due, in one process at a time.

A chore's handler compares what is stored with what should be, and does the next step. So one that
is cut short at any point can simply be run again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from bot.casino.table.frame import THIS_PROCESS
from bot.clock import now_ms
from bot.publisher.retries import DISCORD_ERRORS, describe
from bot.scheduler import Scheduler
from bot.store import chores
from bot.store.chores import Chore, Due, Kind
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.store.tables import Shards
from bot.turns import Limit, Turns
from game.errors import NewerStateError

log = logging.getLogger(__name__)

_HOLD_S, _RENEW_S, _LONGEST_S = 6, 2, 120
_RETRY_MS, _LONGEST_REST_MS, _AFTER_A_BUG_MS = 5_000, 30_000, 600_000
_LONGEST_WAIT_S = 10  # of a command, for its own chore
# In all, for one server, and for one kind there, so that its slow threads hold up no ping.
_AT_ONCE = Limit(64), Limit(6), Limit(2)


class Again(NamedTuple):
    at_ms: int | None  # None if it is done
    rest_ms: int = 0  # not before this, even if it is asked for


DONE, NOW = Again(None), Again(0)
Handler = Callable[[Chore], Awaitable[Again]]


def after(wait_ms: int) -> Again:
    """Run again after a wait. A short one is a rest, which a clock put back cannot stretch."""
    return Again(0, wait_ms) if wait_ms <= _LONGEST_REST_MS else Again(now_ms() + wait_ms)


class Chores:
    def __init__(self, database: Database, scheduler: Scheduler, shards: Shards) -> None:
        self._database, self._scheduler, self._shards = database, scheduler, shards
        self.handlers: Mapping[Kind, Handler] = {}
        self._wanted: set[Chore] = set()  # since its last run began
        self._running: dict[Chore, asyncio.Task[object]] = {}
        self._turns = Turns(*_AT_ONCE)
        database.on_commit = self.plan

    def plan(self, due: Iterable[Due]) -> None:
        """Schedule those of these chores that are this process's to run."""
        for chore, at_ms, _ in due:
            if not self._shards.own(chore.guild_id) or at_ms == self._scheduler.when(chore):
                continue
            if at_ms > now_ms():
                self._scheduler.at(chore, at_ms, partial(self._start_later, chore))
            else:
                self._start(chore)

    async def wait_for(self, chore: Chore) -> None:
        """Wait a while for a chore that was just asked for, so as to tell the asker how it went."""
        if running := self._running.get(chore):
            await asyncio.wait([running], timeout=_LONGEST_WAIT_S)

    async def _start_later(self, chore: Chore) -> None:
        self._start(chore)

    def _start(self, chore: Chore) -> None:
        self._scheduler.cancel(chore)
        self._wanted.add(chore)
        if chore not in self._running and (task := self._scheduler.spawn(self._work(chore))):
            self._running[chore] = task

    async def _work(self, chore: Chore) -> None:
        """Run a chore for as long as it is wanted, queueing again for each step."""
        try:
            while chore in self._wanted and not self._scheduler.closing:
                async with self._turns.take(chore.guild_id, chore.kind):
                    self._wanted.discard(chore)
                    await self._take_and_run(chore)
        except UnavailableError:
            self.plan([Due(chore, now_ms() + _RETRY_MS)])
        finally:
            del self._running[chore]

    async def _take_and_run(self, chore: Chore) -> None:
        run, began = self._database.run_in_background, now_ms()
        until_ms = began + _HOLD_S * 1000
        asked = await run(lambda tx: chores.take(tx, chore, THIS_PROCESS, began, until_ms))
        if asked is None:
            return
        again, ended = await self._run(chore), now_ms()
        at_ms = again.at_ms and min(again.at_ms, ended + chores.FURTHEST_MS)
        rest_ms = again.rest_ms and ended + again.rest_ms
        await run(lambda tx: chores.finish(tx, chore, THIS_PROCESS, asked, at_ms, rest_ms))

    async def _run(self, chore: Chore) -> Again:
        if chore.kind not in self.handlers:  # its feature has been taken out
            return DONE
        held = self._scheduler.while_leased(
            _HOLD_S, partial(self._renew, chore), every_s=_RENEW_S, longest_s=_LONGEST_S
        )
        try:
            async with held:
                return await self.handlers[chore.kind](chore)
        except (*DISCORD_ERRORS, UnavailableError) as error:
            log.warning("The %s chore will be tried again: %s", chore.kind, describe(error))
            return after(round(getattr(error, "retry_after", 0) * 1000) or _RETRY_MS)
        except NewerStateError:
            return after(_RETRY_MS)  # its own release may take it meanwhile
        except Exception:
            log.exception("The %s chore failed; it will run again.", chore.kind)
            return Again(now_ms() + _AFTER_A_BUG_MS, _RETRY_MS)

    async def _renew(self, chore: Chore) -> float:
        """Renew the hold on a chore, and return the seconds left of it."""
        until_ms = now_ms() + _HOLD_S * 1000
        hold = partial(chores.hold, chore=chore, holder_id=THIS_PROCESS, until_ms=until_ms)
        is_ours = await self._database.run_in_background(hold)
        return (until_ms - now_ms()) / 1000 if is_ours else 0
