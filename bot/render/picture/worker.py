"""A process that reads sketches and writes pictures. It ends with its input, so with the bot."""

import pickle
import signal
import sys
from contextlib import suppress

from bot.render.picture.table import TablePictures, draw_the_cards

LENGTH = 4  # the bytes before each message, which give its size
_TABLES_KEPT = 1_100


def framed(value: object) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(LENGTH) + data


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    source, sink, pictures = sys.stdin.buffer, sys.stdout.buffer, TablePictures(_TABLES_KEPT)
    draw_the_cards()
    sink.write(b"!")
    sink.flush()
    while size := int.from_bytes(source.read(LENGTH)):
        table_id, sketch = pickle.loads(source.read(size))
        try:
            picture = pictures.draw(table_id, sketch)
        except Exception:
            picture = None  # the bot draws it again, and logs why
        sink.write(framed(picture))
        sink.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve()
