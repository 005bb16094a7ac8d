"""Fire the deadlines that the database holds, and sweep up what a crash leaves behind."""

import asyncio
import logging
from contextlib import suppress

from discord.ext.tasks import loop

from bot.casino.settings import Settings
from bot.casino.table import lifecycle
from bot.casino.table.frame import THIS_PROCESS, Frame
from bot.clock import now_ms
from bot.publisher.publisher import Publisher
from bot.publisher.writer import Writer
from bot.store import retention, tables
from bot.store.database import Database, Transaction
from bot.store.errors import UnavailableError
from bot.store.tables import Shards, shard_of
from bot.tasks import Tasks
from game.errors import NewerStateError

log = logging.getLogger(__name__)

SWEEP_S, SLOWEST_SWEEP_S = 10, 3_600
_PRUNE_EVERY_MS = 600_000
_GRACE_MS = 2_000  # a player gets at least this long after an outage


class Timers:
    def __init__(
        self, database: Database, publisher: Publisher, tasks: Tasks, shards: Shards
    ) -> None:
        self._database, self._publisher, self._tasks = database, publisher, tasks
        self.shards = shards
        self._armed: dict[int, tuple[int, asyncio.TimerHandle]] = {}
        self._firing: set[int] = set()
        self._sweeper = loop(seconds=SWEEP_S)(self._sweep)
        self._pruned_ms = 0
        self._shard_count = shards.total
        self._connected_ms: dict[int, int] = {}  # since when, for each shard that is up
        self._outage_ms = 0  # when the database last turned something away

    async def start(self) -> None:
        now = now_ms()
        until = now + Settings().idle_s * 1000
        with suppress(UnavailableError):
            await self._database.run_in_background(
                lambda tx: tables.postpone_idle(tx, self.shards, now, until)
            )
        self._sweeper.start()

    def stop(self) -> None:
        for _, handle in self._armed.values():
            handle.cancel()
        self._sweeper.cancel()

    def note_outage(self) -> None:
        self._outage_ms = now_ms()

    def note_connected(self, shard_id: int, shard_count: int) -> None:
        self._shard_count, self._connected_ms[shard_id] = shard_count, now_ms()

    def note_disconnected(self, shard_id: int) -> None:
        self._connected_ms.pop(shard_id, None)

    def _could_be_met(self, guild_id: int, deadline_ms: int) -> bool:
        connected_ms = self._connected_ms.get(shard_of(guild_id, self._shard_count), deadline_ms)
        return deadline_ms > max(connected_ms, self._outage_ms) + _GRACE_MS

    def follow(self, frame: Frame) -> Writer:
        """Arm a committed frame's deadline, and return the writer that will show it."""
        writer = self._publisher.writer(frame)
        if self.shards.own(frame.guild_id):
            self._arm(frame.table_id, writer.frame.deadline_ms)
        if self._sweeper.seconds != SWEEP_S:
            self._sweeper.change_interval(seconds=SWEEP_S)
            self._sweeper.restart()  # or it would make up for every sweep that it slept through
        return writer

    def _arm(self, table_id: int, deadline_ms: int | None) -> None:
        if armed := self._armed.pop(table_id, None):
            armed[1].cancel()
        if deadline_ms is not None:
            handle = asyncio.get_running_loop().call_later(
                max(deadline_ms - now_ms(), 0) / 1000,
                lambda: self._tasks.spawn(self._fire(table_id, deadline_ms)),
            )
            self._armed[table_id] = deadline_ms, handle

    async def _fire(self, table_id: int, deadline_ms: int) -> None:
        if self._armed.get(table_id, (None,))[0] == deadline_ms:
            del self._armed[table_id]
        now, unseen = now_ms(), self._publisher.excuses_a_timeout(table_id)

        def fair(guild_id: int) -> bool:
            return not unseen and self._could_be_met(guild_id, deadline_ms)

        self._firing.add(table_id)
        try:
            frame = await self._database.run_in_background(
                lambda tx: lifecycle.expire(tx, table_id, deadline_ms, now, fair=fair)
            )
        except UnavailableError as error:
            log.warning("The deadline at table %d waits for the database: %s", table_id, error)
            self.note_outage()  # the sweep arms it again
            return
        except NewerStateError:
            return  # its own release keeps its time
        finally:
            self._firing.discard(table_id)
        if frame:
            await self.follow(frame).show()

    async def _sweep(self) -> None:
        try:
            await self._survey(now_ms())
        except UnavailableError as error:
            log.warning("The database is unavailable: %s", error)
            self.note_outage()
        except Exception:
            log.exception("The sweep failed; it will run again.")

    async def _survey(self, now: int) -> None:
        def look(tx: Transaction) -> tuple[dict[int, int], list[int], bool]:
            soon = tables.deadlines_before(tx, self.shards, now + 2 * SWEEP_S * 1000)
            behind = tables.left_behind(tx, self.shards, THIS_PROCESS, now)
            return soon, behind, tables.any_open(tx)

        await self._publisher.store_progress()
        soon, behind, any_open = await self._database.run_in_background(look, write=False)
        # With no table open, let a database that is billed by the minute fall asleep.
        slower = min(2 * (self._sweeper.seconds or SWEEP_S), SLOWEST_SWEEP_S)
        self._sweeper.change_interval(seconds=SWEEP_S if any_open or self._armed else slower)
        for table_id, deadline_ms in soon.items():
            # A stale deadline does no harm: firing it arms the true one.
            armed = self._armed.get(table_id)
            if table_id not in self._firing and (not armed or deadline_ms < armed[0]):
                self._arm(table_id, deadline_ms)
        for table_id in behind:
            self._tasks.spawn(self._publisher.refresh(table_id))
        if now - self._pruned_ms >= _PRUNE_EVERY_MS:
            self._pruned_ms = now
            self._tasks.spawn(self._prune(now))

    async def _prune(self, now: int) -> None:
        with suppress(UnavailableError):
            while await self._database.run_in_background(lambda tx: retention.prune(tx, now)):
                if self._tasks.closing:
                    return
