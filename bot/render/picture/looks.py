"""The felts and card backs, by name. The first of each is the default, and the last two prizes."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import ImageDraw

from bot.render.picture import patterns
from bot.render.picture.sketch import Colour
from bot.render.picture.sprites import GOLD, INK, PAPER, SILVER

Pattern = Callable[[ImageDraw.ImageDraw, int, int, Colour], None]


class Felt(NamedTuple):
    middle: Colour
    edge: Colour
    ink: Colour  # of what is printed on it
    rail: Colour
    trim: Colour
    pattern: Pattern | None = None
    sheen: float = 0  # how strongly the pattern shows at the edge


class Back(NamedTuple):
    top: Colour
    bottom: Colour
    pattern: Pattern
    thread: Colour  # of the pattern
    emblem: str = ""
    border: Colour = PAPER


_CREAM: Colour = (255, 232, 168)
_BRASS: Colour = (216, 172, 88)

FELTS = {
    "emerald": Felt((18, 116, 72), (4, 48, 32), _CREAM, (116, 62, 32), _BRASS),
    "ocean": Felt((22, 100, 164), (6, 32, 70), _CREAM, (146, 94, 50), _BRASS),
    "burgundy": Felt((138, 28, 52), (48, 6, 20), _CREAM, (78, 44, 30), _BRASS),
    "slate": Felt((82, 96, 112), (24, 30, 40), (236, 242, 250), (164, 120, 74), SILVER),
    "violet": Felt((104, 60, 164), (34, 14, 66), _CREAM, (66, 42, 44), _BRASS),
    "midnight": Felt(
        (40, 50, 132), (6, 6, 30), (220, 232, 255), (132, 146, 178), PAPER, patterns.stars, 1
    ),
    "royal": Felt((52, 46, 44), (8, 7, 8), GOLD, (206, 154, 52), _CREAM, patterns.rays, 0.24),
}
BACKS = {
    "navy": Back((40, 72, 152), (24, 44, 108), patterns.lattice, (104, 138, 214), "♠"),
    "crimson": Back((190, 34, 50), (132, 16, 36), patterns.rings, (238, 128, 128), "♦"),
    "forest": Back((26, 104, 72), (12, 62, 46), patterns.chevrons, (92, 170, 124), "♣"),
    "waves": Back((16, 132, 160), (12, 66, 122), patterns.waves, (190, 236, 244)),
    "sunset": Back((96, 40, 140), (250, 110, 84), patterns.sunset, (255, 216, 120)),
    "starlight": Back((16, 14, 66), (112, 48, 168), patterns.stars, PAPER, "☾", SILVER),
    "gilded": Back((40, 34, 30), INK, patterns.rays, (226, 178, 76), "♛", GOLD),
}


def felt_named(name: str) -> Felt:
    return FELTS.get(name) or next(iter(FELTS.values()))


def back_named(name: str) -> Back:
    return BACKS.get(name) or next(iter(BACKS.values()))
