"""Fire the deadlines that the database holds."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from bot.background.liveness import DATABASE, Liveness
from bot.casino.table import lifecycle
from bot.casino.table.frame import Frame
from bot.clock import now_ms, running_clock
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
        liveness: Liveness,
        scheduler: Scheduler,
        after_commit: Callable[[Frame], Awaitable[None]],
    ) -> None:
        self._database, self._publisher, self._liveness = database, publisher, liveness
        self._scheduler, self._after_commit = scheduler, after_commit
        self._firing: set[int] = set()
        self._excuses: Counter[int] = Counter()

    def follow(self, frame: Frame) -> None:
        """Wait for the deadline that a commit has just stored."""
        if frame.deadline_ms is not None:
            self._arm(Deadline(frame.table_id, frame.guild_id, frame.deadline_ms))
        else:
            self._scheduler.cancel(_key(frame.table_id))
            del self._excuses[frame.table_id]

    def _arm(self, deadline: Deadline, *, at_once: bool = False) -> None:
        when_ms = 0 if at_once else deadline.at_ms
        self._scheduler.at(_key(deadline.table_id), when_ms, partial(self._fire, deadline))

    def arm_if_missed(self, deadline: Deadline) -> None:
        """Wait for one that the sweep found. If it is stale, firing it arms the true one."""
        armed_ms = self._scheduler.when(_key(deadline.table_id))
        if deadline.table_id not in self._firing and (not armed_ms or deadline.at_ms < armed_ms):
            self._arm(deadline)

    def restart(self, deadline: Deadline) -> None:
        """Fire one that a step of the clock has put out of reach, so that it starts again."""
        if deadline.table_id not in self._firing:
            self._arm(deadline, at_once=True)

    def _seen_since(self, table_id: int, now: int) -> int:
        """Return since when a table's message has been up to date.

        Nobody can play a hand that we failed to show. If we never can, it must still settle.
        """
        writer = self._publisher.our_writer(table_id)
        if writer is None or not writer.behind:
            del self._excuses[table_id]
            return min(writer.recovered_ms, now) if writer else 0
        self._excuses[table_id] += writer.gave_up
        return now if self._excuses[table_id] <= _MOST_EXCUSES else 0

    async def _fire(self, deadline: Deadline) -> None:
        table_id = deadline.table_id
        self._firing.add(table_id)
        try:
            frame = await self._expire(deadline)
        except UnavailableError as error:
            log.warning("The deadline at table %d waits for the database: %s", table_id, error)
            self._liveness.note(DATABASE, up=False)  # the sweep arms it again
            return
        except NewerStateError:
            return  # its own release keeps its time
        finally:
            self._firing.discard(table_id)
        self._liveness.note(DATABASE, up=True)
        if frame:
            await self._after_commit(frame)

    async def _expire(self, deadline: Deadline) -> Frame | None:
        up_ms = await self._liveness.playable_since(deadline.guild_id)
        now, clock = now_ms(), running_clock()
        since = max(now if up_ms is None else up_ms, self._seen_since(deadline.table_id, now))

        def expire(tx: Transaction) -> Frame | None:
            # Having had to wait for the database, we may be ahead of a click that did too.
            at = later if (later := clock()) > now + 1_000 else now
            return lifecycle.expire(
                tx, deadline.table_id, deadline.at_ms, at, playable_since=since if at == now else at
            )

        await self._database.let_queue_pass()  # a click that came in time goes first
        if self._scheduler.when(_key(deadline.table_id)) not in (None, deadline.at_ms):
            return None
        return await self._database.run_in_background(expire)


def _key(table_id: int) -> tuple[str, int]:
    return "deadline", table_id
