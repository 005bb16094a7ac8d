"""Turn a table's sketch into a picture."""

import io
from itertools import product

from PIL import Image

from bot.render.picture import layout, panels, sprites
from bot.render.picture.sketch import Sketch
from game import Deck

MAX_BYTES = 80_000
_QUALITIES = 76, 50, 30, 15  # a crowded table takes the first that fits


def draw_table(sketch: Sketch) -> bytes:
    image = whole(sketch)
    for quality in _QUALITIES:
        output = io.BytesIO()
        image.save(output, "jpeg", quality=quality)
        if output.tell() <= MAX_BYTES:
            break
    return output.getvalue()


def draw_the_cards() -> None:
    """Take the second or so now that the first pictures would otherwise share."""
    for face, height in product([*Deck(), None], layout.CARD_HEIGHTS[:3]):
        sprites.card(face, height)


def whole(sketch: Sketch) -> Image.Image:
    image, pieces = (
        layout.felt(len(sketch.panels)).copy(),
        (sketch.corner, sketch.headline, *sketch.panels),
    )
    for box, piece in zip(layout.boxes(len(sketch.panels)), pieces, strict=True):
        panels.draw(image, box, piece)
    return image
