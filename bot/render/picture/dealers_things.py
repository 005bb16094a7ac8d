"""What lies on the dealer's side of the table. Each is put together once, and stamped whole."""

from functools import cache, lru_cache

from PIL import Image

from bot.render.picture.cards import draw_card
from bot.render.picture.chips import draw_stack
from bot.render.picture.layout import MIDDLE, WIDTH, Place, card_width
from bot.render.picture.looks import BACKS, Back
from bot.render.picture.sprites import SPRITE, stamp
from game import CHIP


def draw_shoe(image: Image.Image, back: Back) -> None:
    shoe = _shoe(back)
    stamp(image, shoe, WIDTH - shoe.width, 0)


def draw_house_chips(image: Image.Image) -> None:
    stamp(image, _house_chips(), 0, 0)


def draw_spread(image: Image.Image, back: Back, top: int) -> None:
    """Fan a deck face down, as a dealer does who is waiting for players."""
    spread = _spread(back)
    stamp(image, spread, MIDDLE - spread.width // 2, top)


@lru_cache(maxsize=len(BACKS))
def _shoe(back: Back) -> Image.Image:
    image = Image.new(SPRITE, (88, 84))
    for depth in range(4):
        draw_card(image, back, Place(32 - 3 * depth, -22 - 3 * depth, 88, -24))
    return image


@cache
def _house_chips() -> Image.Image:
    image = Image.new(SPRITE, (120, 96))
    for x, y, amount in (34, 50, 3_000), (82, 44, 700), (62, 74, 20):
        draw_stack(image, x, y, amount * CHIP, 46, 6)
    return image


@lru_cache(maxsize=len(BACKS))
def _spread(back: Back) -> Image.Image:
    image, height = Image.new(SPRITE, (380, 148)), 108
    for step in range(-4, 5):
        x = (image.width - card_width(height)) // 2 + 30 * step
        draw_card(image, back, Place(x, 28 - step * step, height, 3 * step))
    return image
