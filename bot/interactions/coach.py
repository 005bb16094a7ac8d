"""Work out advice in another process, so that a burst of hints cannot delay a click."""

import asyncio
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from bot.casino.requests import RefusedError
from game import Rules
from game.strategy.coach import Advice, advise
from game.view import Position
from game.workers import worker_pool

MAX_WAITING = 50


class Coach:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def advise(self, position: Position, rules: Rules) -> Advice:
        if self._waiting >= MAX_WAITING:
            raise RefusedError("The coach is busy with other players. Ask again in a moment.")
        self._pool = self._pool or worker_pool(1)
        self._waiting += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._pool, advise, position, rules)
        except BrokenExecutor:
            self._pool = None
            raise RefusedError("The coach was interrupted. Please ask again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
