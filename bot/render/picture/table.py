"""Turn a table's sketch into a picture, drawing only the tiles that have changed."""

import io
from collections import OrderedDict
from functools import lru_cache, partial
from itertools import product

from PIL import Image

from bot.render.picture import jpeg, layout, panels, sprites
from bot.render.picture.layout import Box
from bot.render.picture.sketch import Piece, Sketch
from game import Deck

Picture = tuple[str, bytes]  # its format, and its bytes
_Placed = tuple[tuple[Box, Piece], ...]
_Key = tuple[int, Box, _Placed]  # how many panels there are, a tile, and what is on it

MAX_BYTES = 80_000
_SHARED_TILES = 512
# For a table too crowded for JPEG: WebP's quality, and a reduction. It is several times slower.
_TIGHTER = ((70, 1), (40, 1), (70, 2), (30, 2))


class TablePictures:
    """Keeps each table's last tiles, in about 45 KB, and a few that tables have in common."""

    def __init__(self, tables_kept: int) -> None:
        self._tables_kept = tables_kept
        self._last: OrderedDict[int, dict[_Key, jpeg.Tile]] = OrderedDict()
        self._tile = lru_cache(_SHARED_TILES)(self._draw_tile)
        self._canvas = lru_cache(8)(partial(Image.new, "RGB"))  # fresh memory is slow to get

    def draw(self, table_id: int, sketch: Sketch) -> Picture:
        count, pieces = len(sketch.panels), _pieces(sketch)
        before = self._last.pop(table_id, {})
        now = self._last[table_id] = {}
        if len(self._last) > self._tables_kept:
            self._last.popitem(last=False)

        def tile(area: layout.Area) -> jpeg.Tile:
            key = count, area.box, tuple((box, pieces[place]) for place, box in area.within)
            now[key] = found = before.get(key) or self._tile(*key)
            return found

        bands = [[*map(tile, band)] for band in layout.tiles(count)]
        data = jpeg.join(bands, layout.felt(count).height)
        return ("jpeg", data) if len(data) <= MAX_BYTES else _squeezed(whole(sketch))

    def _draw_tile(self, count: int, area: Box, placed: _Placed) -> jpeg.Tile:
        # From its key alone, so that nothing of one table can show at another.
        image = self._canvas((area.width, area.height))
        image.paste(layout.felt(count), (-area.x, -area.y))
        for box, piece in placed:
            panels.draw(image, box, piece)
        return jpeg.tile(image, area)


def draw_the_cards() -> None:
    """Take the second or so now that the first pictures would otherwise share."""
    for face, height in product([*Deck(), None], layout.CARD_HEIGHTS[:3]):
        sprites.card(face, height)


def _pieces(sketch: Sketch) -> tuple[Piece, ...]:
    return sketch.corner, sketch.headline, *sketch.panels


def whole(sketch: Sketch) -> Image.Image:
    image = layout.felt(len(sketch.panels)).copy()
    for box, piece in zip(layout.boxes(len(sketch.panels)), _pieces(sketch), strict=True):
        panels.draw(image, box, piece)
    return image


def _squeezed(image: Image.Image) -> Picture:
    for quality, factor in _TIGHTER:
        output = io.BytesIO()
        image.reduce(factor).save(output, "webp", quality=quality, method=0)
        if output.tell() <= MAX_BYTES:
            return "webp", output.getvalue()
    raise ValueError(f"the picture does not fit in {MAX_BYTES} bytes")
