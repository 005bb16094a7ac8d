"""Fire the deadlines that the database holds."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable

from bot.casino.table import lifecycle
from bot.casino.table.frame import Frame
from bot.clock import now_ms
from bot.health import Health
from bot.publisher.publisher import Publisher
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.tasks import Tasks
from game.errors import NewerStateError

log = logging.getLogger(__name__)

_MOST_EXCUSES = 4


class Timers:
    def __init__(
        self,
        database: Database,
        publisher: Publisher,
        health: Health,
        tasks: Tasks,
        after_commit: Callable[[Frame], Awaitable[None]],
    ) -> None:
        self._database, self._publisher, self._health = database, publisher, health
        self._tasks, self._after_commit = tasks, after_commit
        self._armed: dict[int, tuple[int, asyncio.TimerHandle]] = {}
        self._firing: set[int] = set()
        self._excuses: Counter[int] = Counter()

    @property
    def any_armed(self) -> bool:
        return bool(self._armed)

    def stop(self) -> None:
        for _, handle in self._armed.values():
            handle.cancel()

    def arm(self, table_id: int, deadline_ms: int | None) -> None:
        if armed := self._armed.pop(table_id, None):
            armed[1].cancel()
        if deadline_ms is None:
            del self._excuses[table_id]
            return
        handle = asyncio.get_running_loop().call_later(
            max(deadline_ms - now_ms(), 0) / 1000,
            lambda: self._tasks.spawn(self._fire(table_id, deadline_ms)),
        )
        self._armed[table_id] = deadline_ms, handle

    def arm_if_missed(self, table_id: int, deadline_ms: int) -> None:
        # A stale deadline does no harm: firing it arms the true one.
        armed = self._armed.get(table_id)
        if table_id not in self._firing and (not armed or deadline_ms < armed[0]):
            self.arm(table_id, deadline_ms)

    def _spend_excuse(self, table_id: int) -> bool:
        """Nobody can play a hand that we failed to show, but the table must settle in the end."""
        if not self._publisher.is_unseen(table_id):
            del self._excuses[table_id]
            return False
        self._excuses[table_id] += 1
        return self._excuses[table_id] <= _MOST_EXCUSES

    async def _fire(self, table_id: int, deadline_ms: int) -> None:
        if self._armed.get(table_id, (None,))[0] == deadline_ms:
            del self._armed[table_id]
        now, excused = now_ms(), self._spend_excuse(table_id)

        def fair(guild_id: int) -> bool:
            return not excused and self._health.could_be_met(guild_id, deadline_ms)

        self._firing.add(table_id)
        try:
            frame = await self._database.run_in_background(
                lambda tx: lifecycle.expire(tx, table_id, deadline_ms, now, fair=fair)
            )
        except UnavailableError as error:
            log.warning("The deadline at table %d waits for the database: %s", table_id, error)
            self._health.note_outage()  # the sweep arms it again
            return
        except NewerStateError:
            return  # its own release keeps its time
        finally:
            self._firing.discard(table_id)
        if frame:
            await self._after_commit(frame)
