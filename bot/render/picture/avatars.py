"""A player's round picture, or their initial on a colour."""

import io
import zlib
from functools import lru_cache

from PIL import Image, ImageOps

from bot.render.picture.lettering import write
from bot.render.picture.sketch import Colour
from bot.render.picture.sprites import SLATE, WHITE, disc

MAX_SIDE = 512
COLOURS: tuple[Colour, ...] = (
    (196, 62, 104),
    (76, 92, 220),
    (186, 86, 24),
    (16, 128, 124),
    (138, 72, 200),
    (28, 116, 190),
    (70, 128, 44),
    (190, 56, 52),
)


@lru_cache(maxsize=128)
def avatar(png: bytes | None, name: str, size: int) -> Image.Image:
    """Return a round sprite, to be stamped and not changed. Pass `name` through `legible_name`."""
    image = _decoded(png, size) if png else None
    if image is None:
        image = Image.new("RGB", (size, size), COLOURS[zlib.crc32(name.encode()) % len(COLOURS)])
        initial = next(filter(str.isalnum, name), "♠").upper()[0]
        write(image, size // 2, size // 2, initial, size * 3 // 5, WHITE)
    image.putalpha(disc(size))
    return image


def _decoded(png: bytes, size: int) -> Image.Image | None:
    """Read a small PNG. Anything else gives None, since no avatar is worth losing a picture for."""
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as source:
            if max(source.size) > MAX_SIDE:
                return None
            picture = source.convert("RGBA")
    except Exception:  # a damaged file raises any of half a dozen kinds
        return None
    image = Image.new("RGB", picture.size, SLATE)
    image.paste(picture, mask=picture)
    return ImageOps.fit(image, (size, size), Image.Resampling.BILINEAR)
