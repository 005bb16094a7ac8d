"""Fire the deadlines that the database holds."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable

from bot.background.liveness import Liveness
from bot.casino.table import lifecycle
from bot.casino.table.frame import Frame
from bot.clock import now_ms, running_clock
from bot.health import DATABASE, Health
from bot.publisher.publisher import Publisher
from bot.scheduler import Scheduler
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.store.tables import Deadline
from bot.store.transaction import Transaction
from game.errors import NewerStateError

log = logging.getLogger(__name__)

_MOST_EXCUSES = 4


class Deadlines:
    def __init__(
        self,
        database: Database,
        publisher: Publisher,
        health: Health,
        liveness: Liveness,
        scheduler: Scheduler,
        after_commit: Callable[[Frame], Awaitable[None]],
    ) -> None:
        self._database, self._publisher, self._health = database, publisher, health
        self._liveness, self._scheduler, self._after_commit = liveness, scheduler, after_commit
        self._armed: dict[int, tuple[Deadline, asyncio.TimerHandle]] = {}
        self._firing: set[int] = set()
        self._excuses: Counter[int] = Counter()

    @property
    def any_armed(self) -> bool:
        return bool(self._armed)

    def stop(self) -> None:
        for _, handle in self._armed.values():
            handle.cancel()

    def follow(self, frame: Frame) -> None:
        if frame.deadline_ms is not None:
            self._arm(Deadline(frame.table_id, frame.guild_id, frame.deadline_ms))
        elif armed := self._armed.pop(frame.table_id, None):
            armed[1].cancel()
            del self._excuses[frame.table_id]

    def _arm(self, deadline: Deadline, *, at_once: bool = False) -> None:
        if armed := self._armed.get(deadline.table_id):
            armed[1].cancel()
        delay_s = 0 if at_once else max(deadline.at_ms - now_ms(), 0) / 1000
        handle = asyncio.get_running_loop().call_later(
            delay_s, lambda: self._scheduler.spawn(self._fire(deadline))
        )
        self._armed[deadline.table_id] = deadline, handle

    def arm_if_missed(self, deadline: Deadline) -> None:
        # A stale deadline does no harm: firing it arms the true one.
        armed = self._armed.get(deadline.table_id)
        if deadline.table_id not in self._firing and (not armed or deadline.at_ms < armed[0].at_ms):
            self._arm(deadline)

    def restart(self, deadline: Deadline) -> None:
        """Deal with one that a step of the clock has put out of reach."""
        if deadline.table_id not in self._firing:
            self._arm(deadline, at_once=True)

    def _seen_since(self, table_id: int, now: int) -> int:
        """Nobody can play a hand that we failed to show. If we never can, it must still settle."""
        writer = self._publisher.our_writer(table_id)
        if writer is None or not writer.behind:
            del self._excuses[table_id]
            return min(writer.recovered_ms, now) if writer else 0
        self._excuses[table_id] += writer.gave_up
        return now if self._excuses[table_id] <= _MOST_EXCUSES else 0

    async def _fire(self, deadline: Deadline) -> None:
        table_id = deadline.table_id
        if table_id in self._armed and self._armed[table_id][0] == deadline:
            del self._armed[table_id]
        self._firing.add(table_id)
        try:
            frame = await self._expire(deadline)
        except UnavailableError as error:
            log.warning("The deadline at table %d waits for the database: %s", table_id, error)
            self._health.note(DATABASE, up=False)  # the sweep arms it again
            return
        except NewerStateError:
            return  # its own release keeps its time
        finally:
            self._firing.discard(table_id)
        self._health.note(DATABASE, up=True)
        if frame:
            await self._after_commit(frame)

    async def _expire(self, deadline: Deadline) -> Frame | None:
        await self._liveness.take(deadline.guild_id)
        now, clock = now_ms(), running_clock()
        since = max(
            self._health.playable_since(deadline.guild_id, now),
            self._seen_since(deadline.table_id, now),
        )

        def expire(tx: Transaction) -> Frame | None:
            # Having had to wait for the database, we may be ahead of a click that did too.
            at = later if (later := clock()) > now + 1_000 else now
            return lifecycle.expire(
                tx, deadline.table_id, deadline.at_ms, at, playable_since=since if at == now else at
            )

        await self._database.let_queue_pass()  # a click that came in time goes first
        if (armed := self._armed.get(deadline.table_id)) and armed[0] != deadline:
            return None
        return await self._database.run_in_background(expire)
