"""Ornament for card backs and felts. Each fills an area of any size with one colour of thread."""

import math
from itertools import product
from random import Random

from PIL.ImageDraw import ImageDraw

from bot.render.picture.sketch import Colour


def lattice(draw: ImageDraw, width: int, height: int, thread: Colour) -> None:
    step = width / 5
    for place, lean in product(range(-8, 14), (height, -height)):
        draw.line((place * step, 0, place * step + lean, height), thread, max(width // 60, 1))


def rings(draw: ImageDraw, width: int, height: int, thread: Colour) -> None:
    step = width / 4
    for column, row in product(range(5), range(-4, 5)):
        centre = column * step, height / 2 + row * step
        draw.circle(centre, step * 0.71, None, thread, max(width // 60, 1))


def chevrons(draw: ImageDraw, width: int, height: int, thread: Colour) -> None:
    step = width / 6
    for row in range(-1, math.ceil(height / step)):
        points = [(column * step, (row + column % 2 * 0.8) * step) for column in range(-1, 8)]
        draw.line(points, thread, max(width // 28, 1), joint="curve")


def waves(draw: ImageDraw, width: int, height: int, thread: Colour) -> None:
    radius = width / 5
    for row, column in product(range(math.ceil(height / radius) + 1), range(4)):
        x, y = (2 * column - row % 2) * radius, row * radius
        for reach in (radius, radius * 0.64, radius * 0.28):
            box = x - reach, y - reach, x + reach, y + reach
            draw.arc(box, 180, 360, thread, max(width // 55, 1))


def sunset(draw: ImageDraw, width: int, height: int, thread: Colour) -> None:
    x, horizon, radius = width / 2, height * 0.54, width * 0.38
    draw.pieslice((x - radius, horizon - radius, x + radius, horizon + radius), 180, 360, thread)
    for ripple in range(6):
        y, reach = horizon + (ripple + 0.6) * height * 0.065, radius * (1 - ripple * 0.16)
        draw.line((x - reach, y, x + reach, y), thread, max(round(height / (32 + 8 * ripple)), 1))


def stars(draw: ImageDraw, width: int, height: int, thread: Colour) -> None:
    sky, unit = Random(21), math.sqrt(width)
    for star in range(round(unit * 4)):
        x, y = sky.uniform(0, width), sky.uniform(0, height)
        if star % 5:
            draw.circle((x, y), unit * sky.uniform(0.05, 0.13), thread)
            continue
        reaches = [unit * sky.uniform(0.5, 0.9), unit * 0.15] * 4
        draw.polygon([_towards(x, y, n / 8, reach) for n, reach in enumerate(reaches)], thread)


def rays(draw: ImageDraw, width: int, height: int, thread: Colour) -> None:
    x, y = width / 2, height / 2
    for ray in range(28):
        ends = [_towards(x, y, (ray + side) / 28, width + height) for side in (-0.14, 0.14)]
        draw.polygon([(x, y), *ends], thread)


def _towards(x: float, y: float, turns: float, reach: float) -> tuple[float, float]:
    return x + reach * math.cos(turns * math.tau), y + reach * math.sin(turns * math.tau)
