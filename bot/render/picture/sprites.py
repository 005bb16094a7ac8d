"""Cards, chips and badges. Each is drawn once, oversize for smooth edges, and then reused."""

import math
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter

from bot.render.picture.lettering import font
from bot.render.picture.sketch import Colour
from game import CHIP, Card

WHITE: Colour = (255, 255, 255)
GOLD: Colour = (244, 203, 96)
INK: Colour = (24, 28, 34)
RED: Colour = (200, 32, 44)
GREEN: Colour = (74, 222, 128)
MIST: Colour = (176, 216, 194)
SLATE: Colour = (84, 100, 112)
_NAVY: Colour = (32, 58, 124)
_PAPER: Colour = (253, 251, 245)
_CHIP_COLOURS = (
    (1_000, (226, 150, 30)),
    (500, (126, 66, 184)),
    (100, (38, 42, 52)),
    (25, (26, 150, 84)),
    (10, (40, 104, 204)),
    (0, RED),
)
_ZOOM = 4
SHADOW = 3
_EDGE = SHADOW * _ZOOM
TILE_HEIGHT = 56  # at this size and below, a card is all index


def stamp(image: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    image.paste(sprite, (x, y), sprite)


def _canvas(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width * _ZOOM, height * _ZOOM))
    return image, ImageDraw.Draw(image)


def card_width(height: int) -> int:
    return round(height * (0.58 if height <= TILE_HEIGHT else 0.72))


@cache
def _blank(height: int) -> Image.Image:
    image, draw = _canvas(card_width(height) + 2 * SHADOW, height + 2 * SHADOW)
    box = (_EDGE, _EDGE, image.width - _EDGE - 1, image.height - _EDGE - 1)
    draw.rounded_rectangle(box, height * _ZOOM // 12, (0, 0, 0, 170))
    image = image.filter(ImageFilter.GaussianBlur(_EDGE / 2))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle(box, height * _ZOOM // 12, _PAPER, (190, 190, 184), _ZOOM // 2)
    return image


@cache
def card(face: Card | None, height: int) -> Image.Image:
    """Draw a card, or with None its back, inside a margin of `SHADOW`."""
    image, edge = _blank(height).copy(), _EDGE
    w, h = card_width(height) * _ZOOM, height * _ZOOM
    if face is None:
        _back(image, edge + h // 18, w - h // 9, h - h // 9)
        return image.reduce(_ZOOM)

    def put(text: str, x: float, y: float, size: float, most: float = 1) -> None:
        if text == "J":  # this font's hangs below the line, into the suit
            y, size = y - size * 0.1, size * 0.8
        pixels = round(size * h)
        glyph = Image.new("L", (round(font(pixels).getlength(text)), pixels * 2))
        ImageDraw.Draw(glyph).text((0, pixels), text, 255, font(pixels), anchor="lm")
        glyph = glyph.resize((min(glyph.width, round(most * w)), glyph.height))
        corner = edge + round(x * w - glyph.width / 2), edge + round(y * h) - pixels
        image.paste((*(RED if face.is_red else INK), 255), corner, glyph)

    if height <= TILE_HEIGHT:
        put(face.rank, 0.48, 0.29, 0.52, most=0.84)
        put(face.suit, 0.48, 0.73, 0.5)
    else:
        put(face.rank, 0.25, 0.2, 0.34, most=0.44)
        put(face.suit, 0.25, 0.47, 0.29)
        put(face.suit, 0.68, 0.74, 0.5)
    return image.reduce(_ZOOM)


def _back(image: Image.Image, corner: int, width: int, height: int) -> None:
    pattern = Image.new("RGB", (width, height), _NAVY)
    draw = ImageDraw.Draw(pattern)
    for x in range(-height, width + height, height // 9):
        draw.line((x, 0, x + height, height), (78, 112, 190), _ZOOM)
        draw.line((x, 0, x - height, height), (78, 112, 190), _ZOOM)
    draw.circle((width / 2, height / 2), width * 0.3, _NAVY, GOLD, _ZOOM * 2)
    draw.text((width / 2, height / 2), "♠", GOLD, font(width // 2), anchor="mm")
    rounded = Image.new("L", pattern.size)
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, width, height), height // 18, 255)
    image.paste(pattern, (corner, corner), rounded)


def chip_for(amount: int, size: int) -> Image.Image:
    return _chip(next(colour for least, colour in _CHIP_COLOURS if amount >= least * CHIP), size)


@cache
def _chip(colour: Colour, size: int) -> Image.Image:
    image, draw = _canvas(size, size)
    radius = size * _ZOOM / 2
    centre, box = (radius, radius), (0, 0, image.width - 1, image.height - 1)
    draw.ellipse(box, colour)
    for start in range(-12, 348, 60):
        draw.pieslice(box, start, start + 24, WHITE)
    draw.circle(centre, radius * 0.78, colour)
    draw.circle(centre, radius * 0.66, None, WHITE, max(_ZOOM, round(radius / 22)))
    draw.ellipse(box, None, (0, 0, 0, 150), _ZOOM)
    return image.reduce(_ZOOM)


@cache
def betting_spot(size: int) -> Image.Image:
    image, draw = _canvas(size, size)
    radius = size * _ZOOM / 2
    for step in range(24):
        angle = step * math.tau / 24
        dot = radius + (radius - 10) * math.cos(angle), radius + (radius - 10) * math.sin(angle)
        draw.circle(dot, 8, (*GOLD, 190))
    return image.reduce(_ZOOM)


@lru_cache(maxsize=256)
def plate(
    width: int,
    height: int,
    radius: int,
    fill: tuple[int, ...] | None,
    outline: Colour | None = None,
) -> Image.Image:
    image, draw = _canvas(width, height)
    box = (0, 0, image.width - 1, image.height - 1)
    draw.rounded_rectangle(box, radius * _ZOOM, fill, outline, 4 * _ZOOM)
    return image.reduce(_ZOOM)


@lru_cache(maxsize=32)
def outline(width: int, height: int) -> list[tuple[int, int, Image.Image]]:
    """A gold frame as four edges, since blending its empty middle would cost five cards."""
    whole, top, side = plate(width, height, 16, None, GOLD), 16, 5
    edges = [(0, 0, width, top), (0, height - top, width, height)]
    edges += [(0, top, side, height - top), (width - side, top, width, height - top)]
    return [(box[0], box[1], whole.crop(box)) for box in edges]
