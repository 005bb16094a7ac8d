"""Work out advice in another process, so that a burst of hints cannot delay a click."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from bot.casino.requests import RefusedError
from game import Rules
from game.strategy.chart import Chart, keep_chart, known_chart, strategy_of, work_out
from game.strategy.coach import Advice, advise
from game.strategy.house_edge import edge_part
from game.strategy.odds import UPCARDS
from game.view import Position
from game.words import phrase
from game.workers import worker_pool

MAX_WAITING = 50
MAX_LONG_JOBS = 3  # each puts a fifth of a second ahead of every hint
_BUSY = phrase("The coach is busy with other players. Ask again in a moment.")
T = TypeVar("T")


class Coach:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0
        self._long_jobs: dict[tuple[object, Rules], asyncio.Task[list[Any]]] = {}

    async def advise(self, position: Position, rules: Rules) -> Advice:
        if self._waiting >= MAX_WAITING:
            raise RefusedError(_BUSY)
        return await self._ask(partial(advise, position, rules))

    async def chart(self, rules: Rules) -> Chart:
        if chart := known_chart(rules):
            return chart
        return keep_chart(rules, await self._for_each_upcard(work_out, strategy_of(rules)))

    async def prepare_chart(self, rules: Rules) -> None:
        with suppress(RefusedError):  # the table's next change asks again
            await self.chart(rules)

    async def edge(self, rules: Rules) -> float:
        return sum(await self._for_each_upcard(edge_part, rules))

    async def _for_each_upcard(self, work: Callable[[Rules, int], T], rules: Rules) -> list[T]:
        """Work a column at a time, between hints. Those who ask together share one job."""

        async def columns() -> list[T]:
            try:
                return [await self._ask(partial(work, rules, upcard)) for upcard in UPCARDS]
            finally:
                del self._long_jobs[work, rules]

        if (work, rules) not in self._long_jobs:
            if len(self._long_jobs) >= MAX_LONG_JOBS:
                raise RefusedError(_BUSY)
            self._long_jobs[work, rules] = asyncio.create_task(columns())
        return await self._long_jobs[work, rules]

    async def _ask(self, work: Callable[[], T]) -> T:
        self._pool = self._pool or worker_pool(1)
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        except BrokenExecutor:
            self._pool = None
            raise RefusedError(phrase("The coach was interrupted. Please ask again.")) from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
