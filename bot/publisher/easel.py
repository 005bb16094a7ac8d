"""A second process to draw in. On a thread, each stroke would queue for the interpreter's lock."""

import asyncio
import os
import pickle
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path

from bot.render.picture import worker
from bot.render.picture.sketch import Sketch
from bot.render.picture.table import Picture

_ROOT = Path(__file__).parents[2]
_ANSWER_WITHIN_S = 5


class Easel:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._waiting: deque[asyncio.Future[Picture | None]] = deque()

    @property
    def is_ready(self) -> bool:
        return self._process is not None

    async def run(self) -> None:
        """Start the process, and pass its answers on until it ends."""
        paths = os.pathsep.join([str(_ROOT), *filter(None, [os.environ.get("PYTHONPATH")])])
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            worker.__name__,
            stdin=pipe,
            stdout=pipe,
            env=os.environ | {"PYTHONPATH": paths},
        )
        assert process.stdout
        try:
            await process.stdout.readexactly(1)
            self._process = process
            while True:
                size = int.from_bytes(await process.stdout.readexactly(worker.LENGTH))
                picture = pickle.loads(await process.stdout.readexactly(size))
                if not (answer := self._waiting.popleft()).done():
                    answer.set_result(picture)
        except asyncio.IncompleteReadError:
            return
        finally:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            while self._waiting:
                if not (answer := self._waiting.popleft()).done():
                    answer.set_result(None)

    async def draw(self, table_id: int, sketch: Sketch) -> Picture | None:
        """None if it could not."""
        process, answer = self._process, asyncio.get_running_loop().create_future()
        if not (process and process.stdin) or process.stdin.is_closing():
            return None
        process.stdin.write(worker.framed((table_id, sketch)))
        self._waiting.append(answer)
        try:
            async with asyncio.timeout(_ANSWER_WITHIN_S):
                picture: Picture | None = await answer
        except TimeoutError:
            with suppress(ProcessLookupError):
                process.kill()
            return None
        return picture
