"""Draw pictures off the event loop, and go without them when they would hold up play."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot import metrics
from bot.casino.table.frame import Frame
from bot.publisher.reply import Upload
from bot.render.picture.chart import draw_bankroll
from bot.render.picture.strategy import chart_in_text, draw_chart
from bot.render.picture.table import draw_table
from bot.render.table_text import alt_text
from bot.text.language import Language, language_for
from game import Rules
from game.strategy.chart import Chart
from game.words import Chips

log = logging.getLogger(__name__)

MAX_WAITING = 8


class Painter:
    def __init__(self, should_rest: Callable[[], bool]) -> None:
        self._should_rest = should_rest
        # One thread, because the fonts are shared and FreeType is not thread-safe.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="painter")
        self._waiting = 0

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
            loop = asyncio.get_running_loop()
            kind, data = await loop.run_in_executor(
                self._thread, draw_table, scene, frame.closed, say
            )
        except Exception:
            log.exception("Could not draw table %d; it goes on in text.", frame.table_id)
            return None
        finally:
            self._waiting -= 1
        return Upload(f"table.{kind}", data, alt_text(scene, say))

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
        self._thread.shutdown(cancel_futures=True)
