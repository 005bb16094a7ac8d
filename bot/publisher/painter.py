"""Draw pictures off the event loop, and go without them when they would hold up play."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot import metrics
from bot.casino.table.frame import Frame
from bot.publisher.easel import Easel
from bot.render.layout import Upload
from bot.render.picture.chart import draw_bankroll
from bot.render.picture.sketch import Sketch
from bot.render.picture.sketching import sketch_table
from bot.render.picture.strategy import chart_in_text, draw_chart
from bot.render.picture.table import Picture, TablePictures
from bot.render.table_text import alt_text
from bot.text.language import Language, language_for
from game import Rules
from game.strategy.chart import Chart
from game.words import Chips

log = logging.getLogger(__name__)

MAX_WAITING = 16
BUSY_PICTURES, _BUSY_WITHIN_S = 100, 4


class Painter:
    def __init__(self, should_rest: Callable[[], bool]) -> None:
        self._should_rest = should_rest
        self.may_start_a_process = False  # simcord would wait for it to end
        # One thread, because the fonts are shared and FreeType is not thread-safe.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="painter")
        self._waiting = 0
        self._pictures, self._easel = TablePictures(tables_kept=100), Easel()
        self._easel_runs: asyncio.Task[None] | None = None
        self._drawn_at: deque[float] = deque(maxlen=BUSY_PICTURES)

    async def table(self, frame: Frame) -> Upload | None:
        scene, say = frame.scene, language_for(frame.locale)
        wanted = scene and scene.options.pictures and scene.can_attach
        if not scene or not wanted:
            return None
        if self._waiting >= MAX_WAITING or self._should_rest():
            metrics.pictures_shed.inc()
            return None
        self._waiting += 1
        try:
            kind, data = await self._draw(frame.table_id, sketch_table(scene, frame.closed, say))
        except Exception:
            log.exception("Could not draw table %d; it goes on in text.", frame.table_id)
            return None
        finally:
            self._waiting -= 1
        return Upload(f"table.{kind}", data, alt_text(scene, say))

    async def _draw(self, table_id: int, sketch: Sketch) -> Picture:
        if self._easel.is_ready:
            if picture := await self._easel.draw(table_id, sketch):
                return picture
        elif (
            self.may_start_a_process
            and self._is_busy()
            and (self._easel_runs is None or self._easel_runs.done())
        ):
            self._easel_runs = asyncio.create_task(self._easel.run())
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, self._pictures.draw, table_id, sketch
        )

    def _is_busy(self) -> bool:
        """A quiet bot is spared the memory of a second process."""
        self._drawn_at.append(now := time.perf_counter())
        busy = len(self._drawn_at) == BUSY_PICTURES and now - self._drawn_at[0] < _BUSY_WITHIN_S
        if busy:
            self._drawn_at.clear()
        return busy

    async def bankroll(self, say: Language, points: list[tuple[int, int]]) -> Upload | None:
        if len(points) < 2 or self._waiting >= MAX_WAITING:
            return None
        data = await asyncio.get_running_loop().run_in_executor(
            self._thread, draw_bankroll, say, points
        )
        first, last = Chips(points[0][1]), Chips(points[-1][1])
        return Upload(
            "bankroll.png",
            data,
            say("A chart of the bankroll, from {first} to {last}.", first=first, last=last),
        )

    async def strategy(self, say: Language, rules: Rules, chart: Chart) -> Upload | None:
        if self._waiting >= MAX_WAITING:
            return None
        loop = asyncio.get_running_loop()
        data = await loop.run_in_executor(self._thread, draw_chart, say, rules, chart)
        return Upload("strategy.png", data, chart_in_text(say, chart)[:1024])

    def close(self) -> None:
        if self._easel_runs:
            self._easel_runs.cancel()
        self._thread.shutdown(cancel_futures=True)
