"""Draw tables in another process, and go without a picture that would hold up play."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot import metrics
from bot.casino.table.frame import Frame
from bot.publisher.avatars import Avatars
from bot.render.layout import Upload
from bot.render.picture.sketch import Look
from bot.render.picture.sketching import sketch_table
from bot.render.picture.table import draw_table, draw_the_cards
from bot.render.table_text import alt_text
from bot.scheduler import Scheduler
from bot.text.language import language_for
from bot.turns import Limit, QueueFullError
from bot.workers import Worker, WorkerLostError

log = logging.getLogger(__name__)

# In all, and for one server. Two are sent at a time, so that the process never waits for the next.
QUEUE = Limit(2, 12), Limit(2, 8)
WITHIN_S = 1


class Painter:
    def __init__(self, should_rest: Callable[[], bool], scheduler: Scheduler) -> None:
        self.should_rest, self.avatars = should_rest, Avatars(scheduler)
        self.worker = Worker("picture", *QUEUE, gives_way=False)

    async def warm_up(self) -> None:
        """Start the process now, or the first table would come without its picture."""
        with suppress(WorkerLostError):
            await self.worker.run(draw_the_cards, 0)

    async def table(self, frame: Frame) -> Upload | None:
        """Return a table's picture, or None if it is to be shown in text."""
        scene, say = frame.scene, language_for(frame.locale)
        if not (scene and scene.options.pictures and scene.can_attach):
            return None
        data = None
        try:
            faces, look = self.avatars.of(frame.guild_id, scene.names), Look(*scene.look)
            sketch = sketch_table(
                scene, frame.closed, say, faces, look=look, chips=scene.shows_chips
            )
            data = await self.draw(partial(draw_table, sketch), frame.guild_id, hurry=True)
        except Exception:
            log.exception("Could not draw table %d; it goes on in text.", frame.table_id)
        if data is None:
            metrics.pictures_shed.inc()
        return Upload("table.jpeg", data, alt_text(scene, say)) if data else None

    async def draw(
        self, job: Callable[[], bytes], guild_id: int, *, hurry: bool = False
    ) -> bytes | None:
        """Draw in the worker, unless play needs the time. In a `hurry`, wait only a moment."""
        if not self.should_rest():
            with suppress(QueueFullError, WorkerLostError, TimeoutError):
                async with asyncio.timeout(WITHIN_S if hurry else None):
                    return await self.worker.run(job, guild_id)
        return None
