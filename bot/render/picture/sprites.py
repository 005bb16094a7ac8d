"""The colours, and the shapes that everything else is made of.

A sprite is drawn once, oversize for smooth edges, and then reused.
"""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render.picture.sketch import Colour

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
PAPER: Colour = (253, 251, 245)
GOLD: Colour = (250, 208, 98)
SILVER: Colour = (208, 216, 226)
BRONZE: Colour = (220, 156, 102)
INK: Colour = (20, 23, 29)
RED: Colour = (200, 28, 44)
GREEN: Colour = (104, 232, 148)
MIST: Colour = (176, 216, 194)
SLATE: Colour = (84, 96, 110)
ZOOM = 3
SPRITE = "RGBa"  # premultiplied alpha, which Pillow pastes twice as fast


def stamp(image: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    """Lay a sprite on the picture, or on a larger one. For that, both must be in `SPRITE` mode."""
    image.paste(sprite, (x, y), sprite)


def stamp_centred(image: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    stamp(image, sprite, x - sprite.width // 2, y - sprite.height // 2)


def canvas(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """Return a clear image, `ZOOM` times the size, and a pen for it."""
    image = Image.new("RGBA", (width * ZOOM, height * ZOOM))
    return image, ImageDraw.Draw(image)


def filled(mask: Image.Image, colour: Colour) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Move a colour so much of the way to another."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def ink_on(fill: Colour) -> Colour:
    """Choose dark or white letters, whichever read better on a colour."""
    red, green, blue = fill
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else WHITE


@lru_cache(maxsize=64)
def disc(size: int) -> Image.Image:
    """Return the mask of a filled circle."""
    mask = Image.new("L", (size * 4, size * 4))
    ImageDraw.Draw(mask).ellipse((0, 0, size * 4 - 1, size * 4 - 1), 255)
    return mask.reduce(4)


def pill(image: Image.Image, x: int, y: int, width: int, height: int, fill: Colour) -> None:
    """Draw a bar with round ends, centred on a point."""
    left, top = x - width // 2, y - height // 2
    image.paste(fill, (left, top), disc(height))
    image.paste(fill, (left + width - height, top), disc(height))
    image.paste(fill, (left + height // 2, top, left + width - height // 2, top + height))


@lru_cache(maxsize=1)
def pool_of_light(width: int, height: int) -> Image.Image:
    """Return the mask of an oval that fades to nothing at its edge."""
    distance = Image.radial_gradient("L").resize((width, height), Image.Resampling.BILINEAR)
    return distance.point([round(120 * max(0, 1 - (far / 178) ** 2) ** 1.5) for far in range(256)])


@lru_cache(maxsize=8)
def betting_circle(size: int) -> Image.Image:
    """Return the mask of the two rings in which a bet is placed."""
    mask = Image.new("L", (size * ZOOM, size * ZOOM))
    draw, radius = ImageDraw.Draw(mask), size * ZOOM / 2
    draw.circle((radius, radius), radius - 1, 16, 200, 3 * ZOOM)
    draw.circle((radius, radius), radius - 8 * ZOOM, None, 110, ZOOM)
    return mask.reduce(ZOOM)
