import asyncio

from bot.publisher import painter
from bot.publisher.painter import Painter
from tests.support.scenes import frame_of, table_of


async def test_a_busy_bot_draws_the_same_picture_in_a_second_process_and_outlives_it(monkeypatch):
    monkeypatch.setattr(painter, "BUSY_PICTURES", 2)
    monkeypatch.setattr(painter, "_BUSY_WITHIN_S", 60)
    frame, drawing, here = frame_of(table_of("A 7")), Painter(lambda: False), []
    draw = drawing._pictures.draw
    monkeypatch.setattr(drawing._pictures, "draw", lambda *what: here.append(1) or draw(*what))
    drawing.may_start_a_process = True
    first, _ = await drawing.table(frame), await drawing.table(frame)
    async with asyncio.timeout(60):
        while not drawing._easel.is_ready:
            await asyncio.sleep(0.05)
    assert (await drawing.table(frame), len(here)) == (first, 2)
    drawing._easel._process.kill()
    assert (await drawing.table(frame), len(here)) == (first, 3)
    drawing.close()
