"""Text in the bundled fonts, and names that they can actually draw."""

import math
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.render.picture.sketch import Colour
from bot.render.picture.sprites import SPRITE, filled, stamp

_FONT = Path(__file__).with_name("DejaVuSansCondensed-Bold.ttf")
_JAPANESE = _FONT.with_name("NotoSansJP-Bold-subset.otf")
_NOT_A_CHARACTER = "\uffff"
_ARC_RADIUS = 900


@cache
def font(size: int, file: Path = _FONT) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine; the other needs optional libraries.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int  # from the middle of the line
    bottom: int
    advance: int


@lru_cache(maxsize=4096)
def _glyph(character: str, size: int) -> _Glyph:
    # There are too many names to cache, and pasting letters is much quicker than FreeType.
    face = font(size, font_with(character) or _FONT)
    left, top, right, bottom = map(round, face.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, face, anchor="ls")
    ascent, descent = font(size).getmetrics()  # both fonts stand on this one's baseline
    drop = (ascent - descent) // 2
    return _Glyph(mask, left, top + drop, bottom + drop, round(face.getlength(character)))


@lru_cache(maxsize=1024)
def _line(text: str, size: int) -> tuple[Image.Image, int]:
    """Return a tight mask of the text, and its top."""
    glyphs = [_glyph(character, size) for character in text]
    top = min((glyph.top for glyph in glyphs), default=0)
    bottom = max((glyph.bottom for glyph in glyphs), default=0)
    mask, x = Image.new("L", (width(text, size) + 2, bottom - top)), 1
    draw = ImageDraw.Draw(mask)
    for glyph in glyphs:
        draw.bitmap((x + glyph.left, glyph.top - top), glyph.mask, 255)
        x += glyph.advance
    return mask, top


@lru_cache(maxsize=4096)
def width(text: str, size: int) -> int:
    return sum(_glyph(character, size).advance for character in text)


def write(
    image: Image.Image, x: int, y: int, text: str, size: int, colour: Colour, align: float = 0.5
) -> None:
    """Write one line centred on `y`. An `align` of 0 starts it at `x`, and 1 ends it there."""
    mask, top = _line(text, size)
    image.paste(colour, (x - round(mask.width * align), y + top), mask)


def write_arc(image: Image.Image, x: int, y: int, text: str, size: int, colour: Colour) -> None:
    """Write one line that is centred on a point, and curves up at both ends as a felt's print."""
    arc = _inked_arc(text, size, colour)
    stamp(image, arc, x - arc.width // 2, y + size - arc.height)


@lru_cache(maxsize=12)
def _inked_arc(text: str, size: int, colour: Colour) -> Image.Image:
    return filled(_arc(text, size), colour).convert(SPRITE)


@lru_cache(maxsize=48)
def _arc(text: str, size: int) -> Image.Image:
    """Bend a line in narrow upright strips, at twice its size so that it stays sharp."""
    line, top = _line(text, 2 * size)
    radius, strip = 2 * _ARC_RADIUS, 16
    half = line.width // 2 + 2 * size
    height = round(half**2 / (2 * radius)) + 4 * size

    def unbent(x: int, y: int) -> tuple[float, float]:
        across, down = x - half, y - (height - 2 * size) + radius
        along = radius * math.atan2(across, down)
        return line.width / 2 + along, math.hypot(across, down) - radius - top

    mesh = []
    for x in range(0, 2 * half, strip):
        corners = unbent(x, 0), unbent(x, height), unbent(x + strip, height), unbent(x + strip, 0)
        mesh.append(((x, 0, x + strip, height), [n for corner in corners for n in corner]))
    bent = line.transform((2 * half, height), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)
    return bent.reduce(2)


def shrink_to_fit(text: str, size: int, room: int) -> int:
    while size > 12 and width(text, size) > room:
        size -= 2
    return size


def wrapped(labels: Iterable[str], size: int, room: int) -> list[str]:
    """Put as many labels on each line as fit."""
    lines: list[str] = []
    for label in labels:
        if lines and width(longer := f"{lines[-1]} · {label}", size) <= room:
            lines[-1] = longer
        else:
            lines.append(label)
    return lines


@lru_cache(maxsize=4096)
def fit_name(name: str, size: int, room: int) -> tuple[str, int]:
    """Shrink a name a little, then cut out its middle: similar names tend to differ at the end."""
    size = max(shrink_to_fit(name, size, room), size - 6)
    start, end = name[: len(name) // 2 + 1], name[len(name) // 2 + 1 :]
    if width(name, size) <= room:
        return name, size
    excess = width(name, size) + width("…", size) - room
    while excess > 0 and (start or end):
        if len(start) > len(end) + 1 or not end:
            start, cut = start[:-1], start[-1]
        else:
            end, cut = end[1:], end[0]
        excess -= _glyph(cut, size).advance
    return f"{start.rstrip()}…{end.lstrip()}", size


def _shape(character: str, file: Path) -> tuple[object, bytes]:
    image = Image.new("L", (32, 32))
    ImageDraw.Draw(image).text((4, 4), character, 255, font(16, file))
    return font(16, file).getlength(character), image.tobytes()


@lru_cache(maxsize=4096)
def font_with(character: str) -> Path | None:
    files = _FONT, _JAPANESE
    return next((f for f in files if _shape(character, f) != _shape(_NOT_A_CHARACTER, f)), None)


def _drawable(character: str) -> bool:
    if unicodedata.category(character)[0] in "CMZ":  # controls, loose accents, odd spaces
        return character == " "
    if unicodedata.bidirectional(character) in ("R", "AL", "AN"):  # would come out backwards
        return False
    return font_with(character) is not None


@lru_cache(maxsize=4096)
def legible_name(*candidates: str) -> str:
    """Return the first name that keeps most of its letters, less what cannot be drawn."""
    for name in candidates:
        name = unicodedata.normalize("NFKC", name[:64])
        kept = " ".join("".join(filter(_drawable, name)).split())
        if sum(map(str.isalnum, kept)) * 2 > sum(map(str.isalnum, name)):
            return kept
    return candidates[-1]
