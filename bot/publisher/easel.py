"""A second process to draw in. On a thread, each stroke would queue for the interpreter's lock."""

import asyncio
import os
import pickle
import signal
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path

from bot.render.picture.sketch import Sketch
from bot.render.picture.table import Picture, TablePictures, draw_the_cards

_ROOT = Path(__file__).parents[2]
_LENGTH = 4
_ANSWER_WITHIN_S = 5
_TILES_KEPT = 5_000  # enough for a thousand busy tables, in about 70 MB


def _framed(value: object) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(_LENGTH) + data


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
            __name__,
            stdin=pipe,
            stdout=pipe,
            env=os.environ | {"PYTHONPATH": paths},
        )
        assert process.stdout
        try:
            await process.stdout.readexactly(1)
            self._process = process
            while True:
                size = int.from_bytes(await process.stdout.readexactly(_LENGTH))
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

    async def draw(self, sketch: Sketch) -> Picture | None:
        """None if it could not."""
        process, answer = self._process, asyncio.get_running_loop().create_future()
        if not (process and process.stdin) or process.stdin.is_closing():
            return None
        process.stdin.write(_framed(sketch))
        self._waiting.append(answer)
        try:
            async with asyncio.timeout(_ANSWER_WITHIN_S):
                picture: Picture | None = await answer
        except TimeoutError:
            with suppress(ProcessLookupError):
                process.kill()
            return None
        return picture


def _serve() -> None:
    """It ends with its input, so it cannot outlive the bot."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    source, sink, pictures = sys.stdin.buffer, sys.stdout.buffer, TablePictures(_TILES_KEPT)
    draw_the_cards()
    sink.write(b"!")
    sink.flush()
    while size := int.from_bytes(source.read(_LENGTH)):
        sketch = pickle.loads(source.read(size))
        try:
            picture = pictures.draw(sketch)
        except Exception:
            picture = None  # the bot draws it again, and logs why
        sink.write(_framed(picture))
        sink.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve()
