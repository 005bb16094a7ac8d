"""Playing cards.

A card is stamped in layers: the paper, its rank, its suit and its art. Fifty-two whole cards at
every size and tilt would take several times the memory.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from bot.render.picture import courts
from bot.render.picture.layout import Place, card_width
from bot.render.picture.lettering import font
from bot.render.picture.looks import Back
from bot.render.picture.sketch import Colour
from bot.render.picture.sprites import GOLD, INK, PAPER, RED, SPRITE, ZOOM, filled, mix, stamp
from game import Card

_Art = Callable[..., Image.Image]


class _Layer(NamedTuple):
    sprite: Image.Image
    left: int  # from the corner of the card
    top: int


def draw_card(image: Image.Image, card: Card | Back, place: Place) -> None:
    _lay(image, place, _paper)
    if isinstance(card, Back):
        _lay(image, place, _back, card)
        return
    colour = RED if card.is_red else INK
    if card.rank in courts.RANKS:
        _lay(image, place, _court, card.rank, card.is_red)
    else:
        _lay(image, place, _pip, card.suit, colour)
    _lay(image, place, _rank, card.rank, colour)
    _lay(image, place, _suit, card.suit, colour)


def draw_halo(image: Image.Image, place: Place) -> None:
    """Draw a gold glow, for a card to be laid on."""
    _lay(image, place, _halo)


def _lay(image: Image.Image, place: Place, art: _Art, *details: object) -> None:
    sprite, left, top = _layer(art, place.height, place.tilt, *details)
    stamp(image, sprite, place.x + left, place.y + top)


@lru_cache(maxsize=1024)
def _layer(art: _Art, height: int, tilt: int, *details: object) -> _Layer:
    """Draw art of a card's size, trim it, and tilt it about the card's middle."""
    drawn = art(card_width(height), height, *details)
    margin = (drawn.height - height) // 2  # for a shadow or a halo
    swing = math.ceil(math.hypot(*drawn.size) / 2 * math.radians(abs(tilt)))
    left, top, right, bottom = drawn.getbbox() or (0, 0, 1, 1)
    left, top = left - swing, top - swing
    middle = drawn.width / 2 - left, drawn.height / 2 - top
    image = drawn.crop((left, top, right + swing, bottom + swing))
    if tilt:
        image = image.rotate(tilt, Image.Resampling.BICUBIC, center=middle)
    box = image.getbbox() or (0, 0, 1, 1)
    return _Layer(image.crop(box).convert(SPRITE), left + box[0] - margin, top + box[1] - margin)


def _shape(width: int, height: int, inset: float = 0) -> Image.Image:
    """Return the mask of a card with round corners, or of a smaller one within it."""
    mask = Image.new("L", (width * ZOOM, height * ZOOM))
    edge = round(inset * ZOOM)
    box = edge, edge, mask.width - edge - 1, mask.height - edge - 1
    ImageDraw.Draw(mask).rounded_rectangle(box, mask.height / 14 - edge / 2, 255)
    return mask.reduce(ZOOM)


def _paper(width: int, height: int) -> Image.Image:
    shape = ImageOps.expand(_shape(width, height), 12)
    shadow = shape.filter(ImageFilter.GaussianBlur(1 + height / 60)).point(lambda dark: dark * 0.6)
    image = Image.new("RGBA", shape.size)
    image.paste(filled(shadow, (0, 0, 0)), (-1, 2))
    image.alpha_composite(filled(shape, (176, 174, 168)))
    image.alpha_composite(filled(_shape(width, height, 1), PAPER), (12, 12))
    return image


def _halo(width: int, height: int) -> Image.Image:
    shape = ImageOps.expand(_shape(width + 10, height + 10), 18)
    glow = shape.filter(ImageFilter.GaussianBlur(8)).point(lambda light: min(255, light * 1.8))
    glow.paste(255, mask=shape)
    return filled(glow, GOLD)


@lru_cache(maxsize=32)
def _outline(text: str) -> Image.Image:
    """Return a large, tight mask of a rank or a sign."""
    mask = Image.new("L", (300, 260))
    ImageDraw.Draw(mask).text((30, 10), text, 255, font(180))
    return mask.crop(mask.getbbox())


def _sign(
    text: str, card: tuple[int, int], centre: tuple[float, float], tall: float, most: float
) -> Image.Image:
    """Return a card's mask with one sign on it. Its place and size are shares of the card's."""
    outline, height = _outline(text), round(tall * card[1])
    width = min(round(height * 1.1 * outline.width / outline.height), round(most * card[0]))
    mask = Image.new("L", card)
    corner = round(centre[0] * card[0] - width / 2), round(centre[1] * card[1] - height / 2)
    mask.paste(outline.resize((width, height), Image.Resampling.LANCZOS), corner)
    return mask


def _rank(width: int, height: int, rank: str, colour: Colour) -> Image.Image:
    tail = 0.035 if rank in "JQ" else 0  # this font's hang below the line
    mask = _sign(
        rank,
        (width, height),
        (0.235, 0.18 + tail / 2),
        0.235 + tail,
        0.36 if rank == "10" else 0.32,
    )
    return filled(mask, colour)


def _suit(width: int, height: int, suit: str, colour: Colour) -> Image.Image:
    return filled(_sign(suit, (width, height), (0.235, 0.44), 0.185, 0.28), colour)


def _pip(width: int, height: int, suit: str, colour: Colour) -> Image.Image:
    return filled(_sign(suit, (width, height), (0.665, 0.74), 0.37, 0.5), colour)


def _court(width: int, height: int, rank: str, is_red: bool) -> Image.Image:
    image = Image.new("RGBA", (width, height))
    portrait = courts.portrait(rank, is_red, round(width * 0.68))
    image.paste(portrait, (round(width * 0.28), round(height * 0.955) - portrait.height))
    return image


def _back(width: int, height: int, back: Back) -> Image.Image:
    size = width * ZOOM, height * ZOOM
    cloth = ImageOps.colorize(Image.linear_gradient("L").resize(size), back.top, back.bottom)
    draw, middle = ImageDraw.Draw(cloth), (size[0] / 2, size[1] / 2)
    back.pattern(draw, *size, back.thread)
    if back.emblem:
        ground = mix(back.top, back.bottom, 0.6)
        draw.circle(middle, size[0] * 0.27, ground, back.border, max(size[0] // 45, 1))
        cloth.paste(back.border, mask=_sign(back.emblem, size, (0.5, 0.5), 0.21, 0.32))
    image = filled(_shape(width, height, 1), back.border)
    image.paste(cloth.reduce(ZOOM), mask=_shape(width, height, height * 0.042))
    return image
