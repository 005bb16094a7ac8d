"""Draw a tournament's final standings: three on a podium, and the rest beneath."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.render.picture.avatars import avatar
from bot.render.picture.courts import crown
from bot.render.picture.labels import draw_plate, draw_tag, fitted
from bot.render.picture.layout import MIDDLE
from bot.render.picture.lettering import fit_name, legible_name, write
from bot.render.picture.sketch import Placing, Tag
from bot.render.picture.sprites import (
    BLACK,
    GOLD,
    INK,
    SLATE,
    WHITE,
    ink_on,
    mix,
    pill,
    pool_of_light,
    stamp_centred,
)

_STEP_WIDTH, _AVATAR = 204, 112


def draw_standings(image: Image.Image, placings: Sequence[Placing]) -> None:
    best, rest = placings[:3], placings[3:]
    floor, rise = (450, 24) if rest else (510, 48)
    image.paste(WHITE, (MIDDLE - 280, floor - 440), pool_of_light(560, 460))
    left_to_right = [*best[1:2], *best[:1], *best[2:]]
    for number, placing in enumerate(left_to_right):
        x = MIDDLE + (2 * number + 1 - len(best)) * (_STEP_WIDTH + 6) // 2
        _step(image, placing, x, floor - 132 - rise * max(3 - placing.place, 0), floor)
    for number, placing in enumerate(rest):
        row, column = divmod(number, 2)
        is_alone = column == 0 and number == len(rest) - 1
        x, y = MIDDLE if is_alone else MIDDLE - 164 + 328 * column, floor + 46 + 66 * row
        draw_plate(image, x + 24, y, placing.player, 256, 60)
        draw_tag(image, x - 130, y, Tag((str(placing.place),), placing.medal or SLATE), 28, 80)


def _step(image: Image.Image, placing: Placing, x: int, top: int, floor: int) -> None:
    colour, name = placing.medal or SLATE, legible_name(*placing.player.name)
    draw, left, right = ImageDraw.Draw(image), x - _STEP_WIDTH // 2, x + _STEP_WIDTH // 2
    draw.rounded_rectangle((left, top, right, floor + 6), 10, mix(colour, BLACK, 0.6))
    draw.rounded_rectangle((left, top, right, floor), 10, colour)
    draw.rounded_rectangle((left + 5, floor - 78, right - 5, floor - 5), 7, INK)
    write(image, x, (top + floor - 76) // 2, str(placing.place), 48, ink_on(colour))
    write(image, x, floor - 58, *fit_name(name, 28, _STEP_WIDTH - 20), WHITE)
    write(image, x, floor - 25, *fitted(placing.player.caption, 24, _STEP_WIDTH - 20), GOLD)

    y = top - _AVATAR // 2 - 12
    if placing.medal == GOLD:
        stamp_centred(image, crown(76), x, y - _AVATAR // 2 - 24)
    pill(image, x, y, _AVATAR + 12, _AVATAR + 12, colour)
    stamp_centred(image, avatar(placing.player.avatar, name, _AVATAR), x, y)
