"""The bare table: a felt under a lamp, and the rail around the players' side."""

import math
from functools import lru_cache
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from bot.render.picture.layout import HEIGHT, WIDTH
from bot.render.picture.looks import FELTS, Felt
from bot.render.picture.sprites import BLACK, WHITE, mix, stamp

_FLOOR = 16, 13, 14
_RAIL = 40
_ZOOM = 2


@lru_cache(maxsize=len(FELTS))
def bare_table(felt: Felt) -> Image.Image:
    """Draw the table with nothing on it. Copy it before drawing on it."""
    image = cloth(felt, WIDTH, HEIGHT)
    shadow = Image.new("L", image.size, 210)
    ImageDraw.Draw(shadow).polygon(_curve(-5, zoom=1), 0)
    image.paste(BLACK, mask=shadow.filter(ImageFilter.GaussianBlur(10)))
    stamp(image, _rail(felt), 0, 0)
    return image


def cloth(felt: Felt, width: int, height: int) -> Image.Image:
    """Draw a piece of felt, lit in the middle."""
    distance = Image.radial_gradient("L").crop((14, 24, 242, 236))
    distance = distance.resize((width, height), Image.Resampling.BICUBIC)
    shade = distance.point([min(255, round(255 * (far / 205) ** 1.9)) for far in range(256)])
    image = ImageOps.colorize(shade, black=felt.middle, white=felt.edge)
    if felt.pattern:
        _weave(image, felt, shade)
    return image


def _weave(image: Image.Image, felt: Felt, shade: Image.Image) -> None:
    """Add the pattern, faint in the middle so that the print stays easy to read."""
    assert felt.pattern
    threads = Image.new("RGB", (image.width * _ZOOM, image.height * _ZOOM))
    felt.pattern(ImageDraw.Draw(threads), *threads.size, WHITE)
    strength = shade.point([round(dark * felt.sheen) for dark in range(256)])
    image.paste(felt.ink, mask=ImageChops.multiply(threads.reduce(_ZOOM).convert("L"), strength))


def _curve(outwards: float, zoom: int = _ZOOM) -> list[tuple[float, float]]:
    """Trace the edge of the felt, or a line so far outside it."""
    points = []
    for step in range(181):
        across, down = math.cos(math.radians(step)), math.sin(math.radians(step))
        x = WIDTH / 2 + (392 + outwards) * math.copysign(abs(across) ** 0.52, across)
        points.append((x * zoom, ((568 + outwards) * abs(down) ** 0.52 - 12) * zoom))
    return points


def _rail(felt: Felt) -> Image.Image:
    """Draw rounded, grained wood as bands from the outside in, and leave the felt clear."""
    image = Image.new("RGBA", (WIDTH * _ZOOM, HEIGHT * _ZOOM), _FLOOR)
    draw, grain = ImageDraw.Draw(image), Random(7)
    for band in range(_RAIL, 0, -1):
        light = math.sin(math.pi * (band / (_RAIL + 1)) ** 0.75)
        wood = mix(BLACK, felt.rail, 0.35 + 0.65 * light * grain.uniform(0.86, 1))
        draw.polygon(_curve(band), mix(wood, felt.trim, 0.22 * light**16))
    draw.polygon(_curve(3), felt.trim)
    draw.polygon(_curve(0), (0, 0, 0, 0))
    return image.reduce(_ZOOM)
