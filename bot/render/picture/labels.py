"""Words on the table: tags for totals and results, and name plates.

Each has a solid ground of its own, so it reads the same on every felt.
"""

from functools import lru_cache

from PIL import Image

from bot.render.picture.avatars import avatar
from bot.render.picture.lettering import fit_name, legible_name, shrink_to_fit, width, write
from bot.render.picture.sketch import Colour, Player, Tag, Wordings
from bot.render.picture.sprites import (
    BLACK,
    GOLD,
    INK,
    SPRITE,
    WHITE,
    ink_on,
    mix,
    pill,
    stamp_centred,
)

_RIM = 104, 100, 92


def fitted(wordings: Wordings, size: int, room: int) -> tuple[str, int]:
    """Choose the first wording that fits with a little shrinking, or else shrink the last."""
    text = next((text for text in wordings if width(text, size * 3 // 4) <= room), wordings[-1])
    return fit_name(text, shrink_to_fit(text, size, room), room)


def draw_tag(
    image: Image.Image, x: int, y: int, tag: Tag, size: int, room: int, align: float = 0.5
) -> None:
    """Draw a tag no wider than `room`. An `align` of 0 starts it at `x`, and 1 ends it there."""
    height, padding = size * 4 // 3, min(size * 3 // 4, room // 8)
    text, size = fitted(tag.wordings, size, room - padding)
    length = max(width(text, size) + padding, height)
    x += round(length * (0.5 - align))
    stamp_centred(image, _ground(length, height, tag.fill), x, y + 1)
    write(image, x, y, text, size, ink_on(tag.fill))


@lru_cache(maxsize=128)
def _ground(length: int, height: int, fill: Colour) -> Image.Image:
    """Draw a tag without its words: a shadow, a rim and the fill."""
    shadow, rim = mix(fill, BLACK, 0.8), _RIM if fill == INK else mix(fill, WHITE, 0.45)
    image = Image.new("RGBA", (length + 6, height + 8), (*shadow, 0))
    x, y = image.width // 2, image.height // 2 - 1
    pill(image, x, y + 2, length + 6, height + 6, shadow)
    pill(image, x, y, length + 4, height + 4, rim)
    pill(image, x, y, length, height, fill)
    return image.convert(SPRITE)


@lru_cache(maxsize=32)
def _bare_plate(length: int, height: int, lit: bool) -> Image.Image:
    rim, fill = (GOLD, GOLD) if lit else (_RIM, INK)
    image = Image.new("RGBA", (length, height), (*rim, 0))
    pill(image, length // 2, height // 2, length, height, rim)
    pill(image, length // 2, height // 2, length - 4, height - 4, fill)
    return image.convert(SPRITE)


def draw_plate(
    image: Image.Image, x: int, y: int, player: Player, length: int, height: int, lit: bool = False
) -> None:
    """Draw a player's avatar and name, with their caption beneath the name."""
    stamp_centred(image, _bare_plate(length, height, lit), x, y)
    name, left, size = legible_name(*player.name), x - length // 2, height * 4 // 9
    stamp_centred(image, avatar(player.avatar, name, height - 8), left + height // 2, y)

    room = length - height - 12
    x = left + height + room // 2
    if player.caption:
        caption = fitted(player.caption, size - 2, room)
        write(image, x, y + height * 2 // 9, *caption, INK if lit else GOLD)
        y -= height // 5
    write(image, x, y, *fit_name(name, size, room), INK if lit else WHITE)
