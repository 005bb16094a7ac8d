"""Every few seconds, schedule what a crash or another process left in the database."""

import logging
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot import metrics
from bot.background.chores import Chores
from bot.background.deadlines import Deadlines
from bot.background.liveness import DATABASE, Liveness
from bot.casino.settings import LONGEST_COUNTDOWN_S, LONGEST_IDLE_S, Settings
from bot.casino.table.frame import THIS_PROCESS
from bot.clock import now_ms
from bot.publisher.publisher import Publisher
from bot.scheduler import Scheduler
from bot.store import chores, tables
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.store.tables import Shards
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

# With no table open it slows down, to let a database that is billed by the minute fall asleep.
SWEEP_S, SLOWEST_SWEEP_S = 10, 3_600


class _Found(NamedTuple):
    soon: list[tables.Deadline]
    out_of_reach: list[tables.Deadline]
    behind: dict[int, int]
    chores: list[chores.Due]
    open_tables: int


class Sweep:
    def __init__(
        self,
        database: Database,
        publisher: Publisher,
        deadlines: Deadlines,
        chores: Chores,
        liveness: Liveness,
        scheduler: Scheduler,
        shards: Shards,
    ) -> None:
        self._database, self._publisher, self._deadlines = database, publisher, deadlines
        self._chores, self._liveness, self._scheduler = chores, liveness, scheduler
        self._shards = shards
        self._every_s = SWEEP_S

    async def start(self) -> None:
        """Give idle tables their time again, since nobody could play while the bot was down."""

        def resume(tx: Transaction) -> None:
            tables.postpone_idle(tx, self._shards, now, now + Settings().idle_s * 1000)
            chores.ask(tx, chores.PRUNE)

        now = now_ms()
        with suppress(UnavailableError):
            await self._database.run_in_background(resume)
        self._scheduler.spawn(self._sweep())

    def speed_up(self) -> None:
        """Go back to the quick pace, now that a table is in use."""
        if self._every_s != SWEEP_S:
            self._every_s = SWEEP_S
            self._scheduler.after("sweep", SWEEP_S, self._sweep)

    async def _sweep(self) -> None:
        try:
            await self._survey(now_ms())
        except UnavailableError as error:
            log.warning("The database is unavailable: %s", error)
            self._liveness.note(DATABASE, up=False)
            self._every_s = SWEEP_S
        finally:
            self._scheduler.after("sweep", self._every_s, self._sweep)

    def _look(self, tx: Transaction, now: int, within_ms: int) -> _Found:
        shards = self._shards
        return _Found(
            soon=tables.deadlines_before(tx, shards, now + within_ms),
            out_of_reach=tables.deadlines_after(
                tx,
                shards,
                now + (LONGEST_COUNTDOWN_S + 60) * 1000,
                now + (LONGEST_IDLE_S + 60) * 1000,
            ),
            behind=tables.left_behind(tx, shards, THIS_PROCESS, now),
            chores=chores.upcoming(tx, shards, now, within_ms),
            open_tables=tables.count_open(tx, shards),
        )

    async def _survey(self, now: int) -> None:
        await self._publisher.messages.store_the_quiet()
        slower_s = min(2 * self._every_s, SLOWEST_SWEEP_S)
        look = partial(self._look, now=now, within_ms=(slower_s + SWEEP_S) * 1000)
        found = await self._database.run_in_background(look, write=False)
        self._liveness.note(DATABASE, up=True)
        metrics.open_tables.set(found.open_tables)
        self._every_s = SWEEP_S if found.open_tables else slower_s
        self._chores.plan(found.chores)
        for deadline in found.soon:
            self._deadlines.arm_if_missed(deadline)
        for deadline in found.out_of_reach:
            self._deadlines.restart(deadline)
        for table_id, version in found.behind.items():
            if not self._publisher.messages.has_shown(table_id, version):
                self._scheduler.spawn(self._publisher.refresh(table_id))
