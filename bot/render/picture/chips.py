"""Stacks of chips, seen from a player's chair."""

from functools import lru_cache

from PIL import Image

from bot.render.picture.sketch import Colour
from bot.render.picture.sprites import BLACK, PAPER, RED, SPRITE, WHITE, ZOOM, canvas, mix, stamp
from game import CHIP

_COLOURS: dict[int, Colour] = {
    25_000: (226, 96, 164),
    5_000: (30, 170, 190),
    1_000: (236, 158, 30),
    500: (136, 72, 200),
    100: (48, 52, 64),
    25: (44, 110, 226),
    5: RED,
    1: (140, 150, 166),
}


def draw_stack(image: Image.Image, x: int, y: int, amount: int, width: int, most: int) -> None:
    """Stack up to `most` chips, with the lowest centred on a point."""
    stack = _stack(_change_for(amount, most), width)
    stamp(image, stack, x - stack.width // 2, y + width // 3 - stack.height)


@lru_cache(maxsize=128)
def _stack(colours: tuple[Colour, ...], width: int) -> Image.Image:
    chips = [_chip(colour, width, level % 2) for level, colour in enumerate(colours)]
    wobble, rise = width // 40, _thickness(width) * (len(chips) - 1)
    image = Image.new(SPRITE, (width + 2 * wobble, chips[0].height + rise))
    for level, chip in enumerate(chips):
        stamp(image, chip, (1, 2, 0)[level % 3] * wobble, rise - level * _thickness(width))
    return image


def _change_for(amount: int, most: int) -> tuple[Colour, ...]:
    """Make up an amount from chips of a third of it or less, so that it comes to a stack."""
    left, chips = amount // CHIP or 1, list[Colour]()
    largest = max(left // 3, 1)
    for value, colour in _COLOURS.items():
        if value <= largest:
            count, left = divmod(left, value)
            chips += [colour] * min(count, most)
    return tuple(chips[:most])


def _thickness(width: int) -> int:
    return round(width / 8.5)


@lru_cache(maxsize=96)
def _chip(colour: Colour, width: int, turned: int) -> Image.Image:
    """Draw a chip from above, squash it, and repeat it downwards in shade for its side."""
    top, draw = canvas(width, width)
    radius, box = top.width / 2, (0, 0, top.width - 1, top.width - 1)
    draw.ellipse(box, colour)
    for start in range(18 + 30 * turned, 378, 60):
        draw.pieslice(box, start, start + 24, PAPER)
    draw.circle((radius, radius), radius * 0.76, colour)
    draw.circle((radius, radius), radius * 0.56, mix(colour, WHITE, 0.16), PAPER, width // 11)
    top = top.resize((top.width, round(width * 0.56) * ZOOM))
    side = Image.blend(top, Image.new("RGBA", top.size, BLACK), 0.3)

    depth = _thickness(width) * ZOOM
    image = Image.new("RGBA", (top.width, top.height + depth + ZOOM))
    image.paste((*mix(colour, BLACK, 0.8), 255), (0, depth + ZOOM), top)
    for drop in range(depth, 0, -1):
        image.paste(side, (0, drop), top)
    image.alpha_composite(top)
    return image.reduce(ZOOM).convert(SPRITE)
