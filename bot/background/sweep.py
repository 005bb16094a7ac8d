"""Every few seconds, pick up what a crash or another process left behind."""

import logging
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot import metrics
from bot.background.chores import Chores
from bot.background.deadlines import Deadlines
from bot.casino.settings import LONGEST_COUNTDOWN_S, LONGEST_IDLE_S, Settings
from bot.casino.table.frame import THIS_PROCESS
from bot.clock import now_ms
from bot.health import DATABASE, Health
from bot.publisher.publisher import Publisher
from bot.scheduler import Scheduler
from bot.store import chores, deletions, pings, retention, tables
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.store.tables import Shards
from bot.store.transaction import Transaction
from bot.ticker import Ticker

log = logging.getLogger(__name__)

SWEEP_S, SLOWEST_SWEEP_S = 10, 3_600
_PRUNE_EVERY_MS = 600_000
_A_LEAP_MS = 3 * SLOWEST_SWEEP_S * 1000


class _Found(NamedTuple):
    soon: list[tables.Deadline]
    out_of_reach: list[tables.Deadline]
    behind: dict[int, int]
    pings: dict[pings.Ping, int | None]
    litter: list[deletions.Deletion]
    chores: dict[chores.Chore, int]
    next_deadline_ms: int | None
    open_tables: int


class Sweep:
    def __init__(
        self,
        database: Database,
        publisher: Publisher,
        deadlines: Deadlines,
        chores: Chores,
        health: Health,
        scheduler: Scheduler,
        shards: Shards,
    ) -> None:
        self._database, self._publisher, self._deadlines = database, publisher, deadlines
        self._chores, self._health, self._scheduler, self._shards = (
            chores,
            health,
            scheduler,
            shards,
        )
        self._loop = Ticker(self._sweep, SWEEP_S)
        self._pruned_ms = self._swept_ms = 0

    async def start(self) -> None:
        now = now_ms()
        until = now + Settings().idle_s * 1000
        with suppress(UnavailableError):
            await self._database.run_in_background(
                lambda tx: tables.postpone_idle(tx, self._shards, now, until)
            )
        self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()

    def wake(self) -> None:
        if self._loop.seconds != SWEEP_S and not self._scheduler.closing:
            self._loop.change_interval(seconds=SWEEP_S)
            self._loop.restart()

    async def _sweep(self) -> None:
        try:
            await self._survey(now_ms())
        except UnavailableError as error:
            log.warning("The database is unavailable: %s", error)
            self._health.note(DATABASE, up=False)
        except Exception:
            log.exception("The sweep failed; it will run again.")

    def _look(self, tx: Transaction, now: int) -> _Found:
        shards = self._shards
        return _Found(
            soon=tables.deadlines_before(tx, shards, now + 2 * SWEEP_S * 1000),
            out_of_reach=tables.deadlines_after(
                tx,
                shards,
                now + (LONGEST_COUNTDOWN_S + 60) * 1000,
                now + (LONGEST_IDLE_S + 60) * 1000,
            ),
            behind=tables.left_behind(tx, shards, THIS_PROCESS, now),
            pings=pings.all_out(tx, shards),
            litter=deletions.lying_about(tx, shards),
            chores=chores.upcoming(tx, shards, now, 2 * SLOWEST_SWEEP_S * 1000),
            next_deadline_ms=tables.next_deadline_ms(tx, shards),
            open_tables=tables.count_open(tx, shards),
        )

    async def _survey(self, now: int) -> None:
        await self._publisher.progress.store_the_quiet()
        found = await self._database.run_in_background(partial(self._look, now=now), write=False)
        self._health.note(DATABASE, up=True)
        metrics.open_tables.set(found.open_tables)
        # With no table open, let a database that is billed by the minute fall asleep.
        slower = min(2 * (self._loop.seconds or SWEEP_S), SLOWEST_SWEEP_S)
        for at_ms in [*found.chores.values(), *filter(None, [found.next_deadline_ms])]:
            slower = min(slower, (at_ms - now) / 1000 - SWEEP_S)
        busy = found.open_tables or found.pings or found.litter or self._deadlines.any_armed
        self._loop.change_interval(seconds=SWEEP_S if busy else max(slower, SWEEP_S))
        self._chores.plan(found.chores)
        for deadline in found.soon:
            self._deadlines.arm_if_missed(deadline)
        for deadline in found.out_of_reach:
            self._deadlines.restart(deadline)
        for table_id, version in found.behind.items():
            if not self._publisher.progress.has_shown(table_id, version):
                self._scheduler.spawn(self._publisher.refresh(table_id))
        for ping, lost_in in found.pings.items():
            self._publisher.pinger.adopt(ping, lost_in)
        for piece in found.litter:
            self._scheduler.spawn(self._publisher.clear_away(piece))
        if self._swept_ms and now - self._swept_ms > _A_LEAP_MS:
            self._pruned_ms = now + retention.DAY_MS  # what a wrong clock deletes stays deleted
        self._swept_ms = now
        if not -retention.DAY_MS <= now - self._pruned_ms < _PRUNE_EVERY_MS:
            self._pruned_ms = now
            self._scheduler.spawn(self._prune(now))

    async def _prune(self, now: int) -> None:
        with suppress(UnavailableError):
            while await self._database.run_in_background(lambda tx: retention.prune(tx, now)):
                if self._scheduler.closing:
                    return
