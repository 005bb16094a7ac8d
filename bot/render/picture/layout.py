"""Where the panels and cards go, and the felt that lies under them."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from bot.render.picture.sprites import TILE_HEIGHT, card_width, plate, stamp

WIDTH = 720
PADDING = 9
CARD_HEIGHTS = 112, 92, TILE_HEIGHT, 44, 36, 28
_SEATS_TOP = 116
_RAIL, _MARGIN, _GAP = 10, 16, 6
# One row of tall panels fills the same room as two of short ones, so that the picture keeps its
# size up to eight hands.
_SHORT = 117
_TALL = 2 * _SHORT + _GAP


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> int:
        return self.x + self.width // 2

    @property
    def is_tall(self) -> bool:
        return self.height == _TALL

    @property
    def name_y(self) -> int:
        return self.y + (22 if self.is_tall else 17)

    @property
    def cards(self) -> "Box":
        top, height = (42, 112) if self.is_tall else (31, TILE_HEIGHT)
        return Box(self.x + PADDING, self.y + top, self.width - 2 * PADDING, height)

    @property
    def strip_y(self) -> int:
        """The middle of the stake or the result."""
        return self.y + (177 if self.is_tall else 101)

    @property
    def foot_y(self) -> int:
        """The middle of a tall panel's last line."""
        return self.y + 216


def arrange(count: int) -> tuple[Box, ...]:
    """Place one panel for each hand, in centred rows."""
    columns = {1: 1, 2: 2, 3: 3, 5: 3, 6: 3}.get(count, 4)
    gap = 12 if columns == 3 else _GAP  # which gives each panel a tile to itself
    width = min((WIDTH - 2 * _MARGIN + gap) // columns - gap, 400)
    height = _TALL if count <= columns else _SHORT
    boxes: list[Box] = []
    for row, first in enumerate(range(0, count, columns)):
        in_row = min(columns, count - first)
        left, y = (WIDTH - in_row * (width + gap) + gap) // 2, _SEATS_TOP + row * (height + _GAP)
        boxes += [Box(left + n * (width + gap), y, width, height) for n in range(in_row)]
    return tuple(boxes)


def boxes(count: int) -> tuple[Box, ...]:
    """Place the dealer's corner, the headline and so many panels."""
    return Box(22, 16, 374, 92), Box(408, 16, 288, 92), *arrange(count)


def fan(count: int, room: Box) -> Iterator[tuple[int, int, int]]:
    """Yield x, y and height for each card, at the largest size that shows every index."""
    for height in CARD_HEIGHTS:
        width = card_width(height)
        least_step = width * (0.88 if height <= TILE_HEIGHT else 0.47)
        per_row = int((room.width - width) / least_step) + 1
        rows = math.ceil(count / per_row)
        if rows * height <= room.height:
            break
    rows = min(rows, room.height // height)
    per_row = math.ceil(count / rows)
    step = min(width + 6, (room.width - width) / max(per_row - 1, 1))
    left = room.x + (room.width - width - step * (per_row - 1)) / 2
    top = room.y + (room.height - rows * height) // 2
    for place in range(count):
        row, column = divmod(place, per_row)
        yield round(left + column * step), top + row * height, height


@lru_cache(maxsize=12)
def felt(count: int) -> Image.Image:
    """Draw everything that depends on the layout alone. Copy it before drawing on it."""
    panels = arrange(count)
    size = WIDTH, panels[-1].y + panels[-1].height + _MARGIN
    glow = Image.radial_gradient("L").crop((24, 64, 232, 232)).resize(size)
    image = ImageOps.colorize(glow, black=(30, 138, 88), white=(8, 62, 42))
    rail = Image.new("RGBA", (size[0] * 2, size[1] * 2), (66, 38, 24))
    inside = (2 * _RAIL, 2 * _RAIL, 2 * (size[0] - _RAIL), 2 * (size[1] - _RAIL))
    ImageDraw.Draw(rail).rounded_rectangle(inside, 44, (0, 0, 0, 0), (190, 148, 72), 4)
    stamp(image, rail.reduce(2), 0, 0)
    for panel in panels:
        stamp(image, plate(panel.width, panel.height, 16, (2, 26, 18, 120)), panel.x, panel.y)
    return image
