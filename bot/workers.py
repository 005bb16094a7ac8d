"""A worker process with a fair, bounded queue and a deadline. One that hangs or dies is replaced.

Pictures, the coach's sums and imported files each have one, so none of them waits for another.
"""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor
from multiprocessing.process import BaseProcess
from typing import TypeVar

from bot.turns import Limit, Turns, shielded
from game.workers import worker_pool

log = logging.getLogger(__name__)

T = TypeVar("T")
DEADLINE_S = 5
_TO_START_S = 25  # more, for a process that has yet to load its libraries


class WorkerLostError(Exception):
    """The process died, or passed its deadline and was killed."""


class Worker:
    def __init__(self, name: str, *limits: Limit, gives_way: bool = True) -> None:
        """Make a worker, which starts at its first job. If it `gives_way`, its priority is low."""
        self.turns = Turns(*limits)
        self._name, self._gives_way = name, gives_way
        self._pool: Executor | None = None
        self._processes: set[BaseProcess] = set()
        self._has_answered = False

    async def run(self, job: Callable[[], T], *keys: Hashable, deadline_s: float = 0) -> T:
        """Run a job in its turn among `keys`. Raises `QueueFullError` or `WorkerLostError`."""
        async with self.turns.take(*keys):
            # The deadline must outlast a caller who gives up, or a hang would go unnoticed.
            watched = asyncio.create_task(self._watch(job, deadline_s or DEADLINE_S))
            return await shielded(watched)

    async def _watch(self, job: Callable[[], T], deadline_s: float) -> T:
        is_new = self._pool is None
        others = set(multiprocessing.active_children() if is_new else ())
        pool = self._pool = self._pool or worker_pool(1, gives_way=self._gives_way)
        try:
            async with asyncio.timeout(deadline_s + (0 if self._has_answered else _TO_START_S)):
                answer = asyncio.get_running_loop().run_in_executor(pool, job)
                if is_new:  # a pool cannot be asked for its process, which its first job starts
                    self._processes = set(multiprocessing.active_children()) - others
                result = await shielded(answer)  # a pool that breaks trips on a cancelled job
        except (BrokenExecutor, TimeoutError) as error:
            if pool is self._pool:
                fate = "hung" if isinstance(error, TimeoutError) else "died"
                log.warning("The %s process %s, and will be replaced.", self._name, fate)
                self.stop()
            raise WorkerLostError from None
        self._has_answered = pool is self._pool
        return result

    def stop(self) -> None:
        """End the process, and give its memory back. The next job starts another."""
        for process in self._processes:
            process.kill()
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool, self._processes, self._has_answered = None, set(), False
