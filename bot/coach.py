"""Work out advice in another process, so that a burst of hints cannot delay a click."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from bot.casino.requests import RefusedError
from bot.turns import Limit, QueueFullError, Turns, shielded
from bot.workers import Worker, WorkerLostError
from game.rules import Rules
from game.strategy.chart import Chart, keep_chart, known_chart, strategy_of, work_out
from game.strategy.coach import Advice, advise
from game.strategy.house_edge import edge_part
from game.strategy.odds import UPCARDS
from game.view import Position
from game.words import phrase

T = TypeVar("T")
# In all, and for one server. Long jobs go singly: each puts a fifth of a second ahead of a hint.
JOBS, LONG_JOBS = (Limit(1, 100), Limit(1, 20)), (Limit(1, 6), Limit(1, 2))
_LONG_JOBS_KEPT = 64
_BUSY = phrase("The coach is busy with other players. Ask again in a moment.")


class Coach:
    """Runs the sums behind hints, charts and house edges. Servers take turns at it."""

    def __init__(self) -> None:
        self.worker = Worker("coach's", *JOBS)
        self._long_turns = Turns(*LONG_JOBS)
        self._long_jobs: dict[tuple[object, Rules], asyncio.Task[list[Any]]] = {}

    async def advise(self, guild_id: int, position: Position, rules: Rules) -> Advice:
        return await self.ask(guild_id, partial(advise, position, rules))

    async def chart(self, guild_id: int, rules: Rules) -> Chart:
        if chart := known_chart(rules):
            return chart
        return keep_chart(rules, await self._by_upcard(guild_id, work_out, strategy_of(rules)))

    async def prepare_chart(self, guild_id: int, rules: Rules) -> None:
        """Work a chart out ahead of need, unless the coach is busy."""
        with suppress(RefusedError):  # the table's next change asks again
            await self.chart(guild_id, rules)

    async def edge(self, guild_id: int, rules: Rules) -> float:
        return sum(await self._by_upcard(guild_id, edge_part, rules))

    async def _by_upcard(
        self, guild_id: int, work: Callable[[Rules, int], T], rules: Rules
    ) -> list[T]:
        """Work a column at a time, between hints. Whoever asks for the same shares the job."""

        async def columns() -> list[T]:
            try:
                async with self._long_turns.take(guild_id):
                    return [await self.ask(guild_id, partial(work, rules, up)) for up in UPCARDS]
            except (QueueFullError, RefusedError) as error:
                self._long_jobs.pop((work, rules), None)
                raise error if isinstance(error, RefusedError) else RefusedError(_BUSY) from None

        if (work, rules) not in self._long_jobs:
            self._long_jobs[work, rules] = asyncio.create_task(columns())
            for oldest in list(self._long_jobs)[:-_LONG_JOBS_KEPT]:
                del self._long_jobs[oldest]
        return await shielded(self._long_jobs[work, rules])

    async def ask(self, guild_id: int, job: Callable[[], T]) -> T:
        """Run a short job in the coach's process, or refuse in words."""
        try:
            return await self.worker.run(job, guild_id)
        except QueueFullError:
            raise RefusedError(_BUSY) from None
        except WorkerLostError:
            raise RefusedError(phrase("The coach was interrupted. Please ask again.")) from None
