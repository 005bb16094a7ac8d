"""The portraits on the jack, queen and king. Each is drawn on a grid of 100 by 130."""

from functools import lru_cache

from PIL import Image

from bot.render.picture.sketch import Colour
from bot.render.picture.sprites import GOLD, INK, PAPER, RED, ZOOM, canvas

RANKS = "J", "Q", "K"
_SKIN: Colour = (248, 208, 170)
_GOLD: Colour = (234, 174, 44)
_BLUE: Colour = (34, 56, 116)
_BROWN: Colour = (116, 68, 40)
_GREY: Colour = (168, 172, 184)


class _Pen:
    def __init__(self, width: int) -> None:
        self.image, self._draw = canvas(width, round(width * 1.3))
        self._scale = width * ZOOM / 100

    def shape(self, colour: Colour, *points: float) -> None:
        self._draw.polygon([n * self._scale for n in points], colour)

    def oval(self, colour: Colour, x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        box = x - across, y - down, x + across, y + down
        self._draw.ellipse([n * self._scale for n in box], colour)


def portrait(rank: str, is_red: bool, width: int) -> Image.Image:
    pen, (robe, jewel) = _Pen(width), (RED, _BLUE) if is_red else (_BLUE, RED)
    {"J": _jack, "Q": _queen, "K": _king}[rank](pen, robe, jewel)
    return pen.image.reduce(ZOOM)


@lru_cache(maxsize=1)
def crown(width: int) -> Image.Image:
    pen = _Pen(width)
    pen.shape(GOLD, 16, 92, 6, 44, 32, 66, 50, 34, 68, 66, 94, 44, 84, 92)
    for x, y in (6, 44), (50, 34), (94, 44):
        pen.oval(GOLD, x, y, 6)
    pen.oval(RED, 50, 74, 7)
    return pen.image.reduce(ZOOM)


def _face(pen: _Pen) -> None:
    pen.oval(_SKIN, 58, 62, 21, 25)
    pen.oval(INK, 49, 60, 2.6, 3.2)
    pen.oval(INK, 67, 60, 2.6, 3.2)


def _jack(pen: _Pen, robe: Colour, jewel: Colour) -> None:
    pen.oval(_GOLD, 58, 60, 27, 24)
    pen.oval(_GOLD, 34, 76, 8)
    pen.oval(_GOLD, 82, 76, 8)
    pen.oval(robe, 56, 132, 43, 42)
    pen.shape(_GOLD, 36, 93, 58, 104, 80, 95, 74, 112, 58, 106, 42, 112)
    pen.shape(_SKIN, 49, 80, 67, 80, 68, 93, 58, 103, 48, 93)
    pen.oval(PAPER, 58, 115, 2.6)
    pen.oval(PAPER, 58, 124, 2.6)
    _face(pen)
    pen.shape(_BROWN, 51, 74, 58, 76, 66, 73, 63, 78, 55, 79)
    pen.shape(jewel, 68, 34, 72, 16, 84, 6, 98, 4, 93, 18, 82, 30)
    pen.oval(robe, 56, 35, 30, 14)
    pen.shape(_GOLD, 33, 42, 83, 40, 82, 48, 34, 50)


def _queen(pen: _Pen, robe: Colour, jewel: Colour) -> None:
    pen.oval(_BROWN, 58, 64, 29, 32)
    pen.oval(_BROWN, 58, 86, 34, 20)
    pen.oval(robe, 56, 134, 42, 40)
    pen.oval(_GOLD, 58, 103, 21, 14)
    pen.oval(_SKIN, 58, 100, 16, 11)
    pen.shape(_SKIN, 51, 80, 65, 80, 66, 96, 50, 96)
    pen.oval(jewel, 58, 117, 5)
    _face(pen)
    pen.oval(RED, 58, 76, 5.5, 3)
    pen.shape(_BROWN, 34, 60, 36, 38, 80, 38, 82, 60, 70, 51, 58, 44, 46, 51)
    pen.shape(_GOLD, 38, 42, 33, 22, 47, 30, 58, 12, 69, 30, 83, 22, 78, 42, 58, 38)
    for x, y in (33, 21), (58, 11), (83, 21):
        pen.oval(jewel, x, y, 4)


def _king(pen: _Pen, robe: Colour, jewel: Colour) -> None:
    pen.oval(_GREY, 58, 64, 28, 27)
    pen.oval(robe, 55, 130, 45, 42)
    pen.shape(_GOLD, 30, 95, 42, 89, 58, 112, 74, 91, 85, 98, 65, 130, 51, 130)
    _face(pen)
    pen.shape(_GREY, 35, 64, 44, 72, 58, 68, 72, 72, 81, 64, 78, 90, 58, 110, 38, 90)
    pen.oval(_BROWN, 58, 80, 6, 2.2)
    pen.oval(robe, 58, 30, 20, 14)
    pen.shape(_GOLD, 34, 47, 29, 14, 45, 29, 58, 6, 71, 29, 87, 14, 82, 47)
    for x in 44, 58, 72:
        pen.oval(jewel, x, 39, 3.6)
