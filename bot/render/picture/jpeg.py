"""Encode a JPEG in tiles, and join them without decoding any.

Restart markers cut a JPEG's data into runs that owe nothing to each other. Here each run is 80 by
16 pixels, so any rectangle on that grid can be encoded alone.
"""

import io
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, cycle

from PIL import Image

from bot.render.picture.layout import WIDTH, Box

Tile = tuple[bytes, ...]  # a row of runs for every 16 pixels of its height

_BLOCK, _BLOCKS_IN_A_RUN = 16, 5
_RUN = _BLOCK * _BLOCKS_IN_A_RUN
_MARKERS = [bytes([0xFF, 0xD0 + number]) for number in range(8)]  # used in rotation
_SCAN, _SCAN_LENGTH, _END = b"\xff\xda", 14, b"\xff\xd9"


def encode(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.save(output, "jpeg", quality=76, restart_marker_blocks=_BLOCKS_IN_A_RUN)
    return output.getvalue()


def _header_length(data: bytes) -> int:
    return data.index(_SCAN) + _SCAN_LENGTH


def tile(image: Image.Image, area: Box) -> Tile:
    """Encode an image that will fill this area of the whole."""
    data, across, rows = encode(image), area.width // _RUN, []
    start, ends = _header_length(data), cycle(_MARKERS)
    for row in range(area.y // _BLOCK, -(-(area.y + area.height) // _BLOCK)):
        first, parts = (row * WIDTH + area.x) // _RUN, list[bytes]()
        for place in range(first, first + across):
            end = data.find(next(ends), start)  # the last run has the file's end instead
            parts += data[start : end if end > 0 else -len(_END)], _MARKERS[place % 8]
            start = end + 2
        rows.append(b"".join(parts))
    return tuple(rows)


@cache
def _header(height: int) -> bytes:
    data = encode(Image.new("RGB", (WIDTH, height)))
    return data[: _header_length(data)]


def join(bands: Iterable[Sequence[Tile]], height: int) -> bytes:
    """Each band is tiles of one height, from left to right."""
    *rows, last = (row for band in bands for row in chain(*zip(*band, strict=True)))
    return b"".join([_header(height), *rows, last[:-2], _END])
