"""Text in the bundled font, and names that the font can actually draw."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
_FONT = Path(__file__).with_name("DejaVuSansCondensed-Bold.ttf")
_NOT_A_CHARACTER = "\uffff"


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine; the other needs optional libraries.
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int, colour: Colour) -> tuple[Image.Image, int]:
    """Return text as a tight sprite, which is quick to paste, and how far it is off centre."""
    _, top, right, bottom = map(round, font(size).getbbox(text, anchor="lm"))
    sprite = Image.new("RGBA", (right + 2, bottom - top), (*colour, 0))
    ImageDraw.Draw(sprite).text((1, -top), text, colour, font(size), anchor="lm")
    return sprite, top


@lru_cache(maxsize=4096)
def width(text: str, size: int) -> int:
    return round(font(size).getlength(text))


def write(
    image: Image.Image, x: int, y: int, text: str, size: int, colour: Colour, align: float = 0.5
) -> None:
    """Write one line centred on `y`. An `align` of 0 starts it at `x`, and 1 ends it there."""
    sprite, top = _lettering(text, size, colour)
    image.paste(sprite, (x - round(sprite.width * align), y + top), sprite)


def shrink_to_fit(text: str, size: int, room: int) -> int:
    while size > 12 and width(text, size) > room:
        size -= 2
    return size


@lru_cache(maxsize=2048)
def shorten(text: str, size: int, room: int) -> str:
    if width(text, size) <= room:
        return text
    while text and font(size).getlength(text + "…") > room:
        text = text[:-1].rstrip()
    return text + "…"


def _shape(character: str) -> tuple[object, bytes]:
    image = Image.new("L", (32, 32))
    ImageDraw.Draw(image).text((4, 4), character, 255, font(16))
    return font(16).getlength(character), image.tobytes()


@lru_cache(maxsize=4096)
def _drawable(character: str) -> bool:
    if unicodedata.category(character)[0] in "CMZ":  # controls, loose accents, odd spaces
        return character == " "
    if unicodedata.bidirectional(character) in ("R", "AL", "AN"):  # would come out backwards
        return False
    return _shape(character) != _shape(_NOT_A_CHARACTER)


@lru_cache(maxsize=4096)
def legible_name(*candidates: str) -> str:
    """Return the first name that keeps most of its letters, less what cannot be drawn."""
    for name in candidates:
        name = unicodedata.normalize("NFKC", name[:64])
        kept = " ".join("".join(filter(_drawable, name)).split())
        if sum(map(str.isalnum, kept)) * 2 > sum(map(str.isalnum, name)):
            return kept
    return candidates[-1]
