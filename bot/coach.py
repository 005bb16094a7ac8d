"""Work out advice in another process, so that a burst of hints cannot delay a click."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.casino.requests import RefusedError
from game import Rules
from game.strategy.chart import keep_chart, strategy_of, work_out
from game.strategy.coach import Advice, advise
from game.strategy.odds import UPCARDS
from game.view import Position
from game.words import phrase
from game.workers import worker_pool

MAX_WAITING = 50
T = TypeVar("T")


class Coach:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0
        self._charting: set[Rules] = set()

    async def advise(self, position: Position, rules: Rules) -> Advice:
        if self._waiting >= MAX_WAITING:
            raise RefusedError(
                phrase("The coach is busy with other players. Ask again in a moment.")
            )
        return await self._ask(partial(advise, position, rules))

    async def prepare_chart(self, rules: Rules) -> None:
        """Work out a chart that is not stored, a column at a time between hints."""
        if (strategy := strategy_of(rules)) in self._charting:
            return
        self._charting.add(strategy)
        with suppress(RefusedError):  # the table's next change asks again
            keep_chart(rules, [await self._ask(partial(work_out, rules, up)) for up in UPCARDS])
        self._charting.discard(strategy)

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
