"""Draw a player's card on their own felt, and the shop's previews."""

import io
from functools import cache, partial
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.render.picture.avatars import avatar
from bot.render.picture.cards import draw_card
from bot.render.picture.courts import crown
from bot.render.picture.dealers_things import draw_house_chips, draw_spread
from bot.render.picture.felt import bare_table, cloth
from bot.render.picture.labels import fitted
from bot.render.picture.layout import WIDTH, Place
from bot.render.picture.lettering import fit_name, legible_name, shrink_to_fit, width, write
from bot.render.picture.looks import Felt, back_named, felt_named
from bot.render.picture.sketch import Colour, Look, Player
from bot.render.picture.sprites import (
    BLACK,
    GOLD,
    GREEN,
    INK,
    SILVER,
    WHITE,
    ZOOM,
    canvas,
    mix,
    pill,
    stamp_centred,
)
from game import Card

_EDGE, _GAP, _PADDING = 24, 12, 20
_ROOM = WIDTH - 2 * _EDGE
_HEADING, _BANKROLL, _FIGURES, _BADGES = 152, 184, 100, 184  # their heights
_AVATAR, _MEDAL, _MEDALS_IN_A_ROW = 104, 58, 10
_CHART_ZOOM = 2
_LOSS: Colour = (255, 150, 140)


class Figure(NamedTuple):
    label: str
    value: str


class Bankroll(NamedTuple):
    figure: Figure
    net: str
    is_down: bool
    history: list[int]


class Medal(NamedTuple):
    mark: str
    is_gold: bool
    is_earned: bool


class ProfileCard(NamedTuple):
    """What is drawn, in plain values. A part with nothing to show is left out."""

    player: Player
    look: Look
    titles: list[str]
    bankroll: Bankroll | None
    figures: list[Figure]
    badges: Figure
    medals: list[Medal]


def draw_profile(card: ProfileCard) -> bytes:
    """Return a JPEG."""
    shown = [(_BANKROLL, partial(_bankroll, card.bankroll))] if card.bankroll else []
    shown += [(_FIGURES, partial(_figures, row)) for row in _in_rows(card.figures)]
    shown += [(_BADGES, partial(_badges, card))] if card.medals else []
    felt, top = felt_named(card.look.felt), _HEADING
    image = cloth(felt, WIDTH, top + sum(height + _GAP for height, _ in shown) + _EDGE - _GAP)
    ImageDraw.Draw(image).rounded_rectangle(
        (8, 8, WIDTH - 9, image.height - 9), 22, None, felt.trim, 2
    )
    _heading(image, card, felt)
    for height, draw in shown:
        draw(image, top, felt)
        top += height + _GAP
    return _jpeg(image)


def draw_preview(look: Look) -> bytes:
    """Show a felt and a card back, large, beside the faces that they will be seen with."""
    image, back = bare_table(felt_named(look.felt)).copy(), back_named(look.back)
    draw_house_chips(image)
    draw_spread(image, back, 8)
    draw_card(image, back, Place(104, 216, 248, 5))
    draw_card(image, Card.parse("A♠"), Place(330, 216, 248, 3))
    draw_card(image, Card.parse("K♥"), Place(446, 216, 248, -7))
    return _jpeg(image)


def _jpeg(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.save(output, "jpeg", quality=80)
    return output.getvalue()


def _heading(image: Image.Image, card: ProfileCard, felt: Felt) -> None:
    name, x, y = legible_name(*card.player.name), _EDGE + 60, 82
    pill(image, x, y, _AVATAR + 10, _AVATAR + 10, GOLD if card.titles else felt.trim)
    stamp_centred(image, avatar(card.player.avatar, name, _AVATAR), x, y)
    for left, tilt in (WIDTH - 134, 10), (WIDTH - 106, -8):
        draw_card(image, back_named(card.look.back), Place(left, y - 48, 96, tilt))

    x, room = x + 76, WIDTH - 156 - x - 76
    size = 38 if len(card.titles) > 1 else 48
    y -= 18 * len(card.titles)
    write(image, x, y, *fit_name(name, size, room), WHITE, align=0)
    y += size // 2 + 22
    for title in card.titles:
        stamp_centred(image, crown(34), x + 17, y - 3)
        write(image, x + 42, y, *fitted((title,), 26, room - 42), GOLD, align=0)
        y += 32


def _panel(image: Image.Image, left: int, top: int, length: int, height: int, felt: Felt) -> None:
    """Give words a solid ground, so that they read the same on every felt."""
    ground, box = mix(felt.edge, BLACK, 0.35), (left, top, left + length - 1, top + height - 1)
    ImageDraw.Draw(image).rounded_rectangle(box, 14, ground, mix(ground, felt.trim, 0.3))


def _bankroll(bankroll: Bankroll, image: Image.Image, top: int, felt: Felt) -> None:
    (label, amount), net, is_down, history = bankroll
    _panel(image, _EDGE, top, _ROOM, _BANKROLL, felt)
    x, room = _EDGE + _PADDING, 250
    write(image, x, top + 34, *fitted((label,), 26, room), SILVER, align=0)
    write(image, x, top + 90, amount, shrink_to_fit(amount, 68, room), GOLD, align=0)
    write(image, x, top + 148, *fitted((net,), 28, room), _LOSS if is_down else GREEN, align=0)
    x += room + _GAP
    _chart(image, x, top + 14, WIDTH - _EDGE - 12 - x, _BANKROLL - 28, history)


def _chart(
    image: Image.Image, left: int, top: int, length: int, height: int, history: list[int]
) -> None:
    """Draw balances evenly spaced, as play comes in bursts days apart. One is a level line."""
    history = history * 2 if len(history) == 1 else history
    low, high, inset = min(history), max(history), 10
    middle, span = (low + high) / 2, max(high - low, high / 3, 1)  # a small change looks small
    line = [
        (
            _CHART_ZOOM * (inset + (length - 2 * inset) * place / (len(history) - 1)),
            _CHART_ZOOM * (inset + (height - 40) * (0.5 - (held - middle) / span)),
        )
        for place, held in enumerate(history)
    ]
    mask = Image.new("L", (length * _CHART_ZOOM, height * _CHART_ZOOM))
    floor = [(line[-1][0], mask.height), (line[0][0], mask.height)]
    ImageDraw.Draw(mask).polygon([*line, *floor], 110)
    fade = ImageOps.invert(Image.linear_gradient("L")).resize(mask.size, Image.Resampling.NEAREST)
    mask = ImageChops.multiply(mask, fade)
    ImageDraw.Draw(mask).line(line, 255, 3 * _CHART_ZOOM, joint="curve")
    image.paste(GOLD, (left, top), mask.reduce(_CHART_ZOOM))
    x, y = (round(each / _CHART_ZOOM) for each in line[-1])
    pill(image, left + x, top + y, 14, 14, WHITE)


def _need(figure: Figure) -> int:
    return max(width(figure.label, 22), width(figure.value, 30)) + 24


def _in_rows(figures: list[Figure]) -> list[list[Figure]]:
    """Halve a row whose words would be too small on a phone."""
    if len(figures) > 1 and sum(map(_need, figures)) > _ROOM * 1.1:
        half = len(figures) // 2
        return _in_rows(figures[:half]) + _in_rows(figures[half:])
    return [figures] if figures else []


def _figures(figures: list[Figure], image: Image.Image, top: int, felt: Felt) -> None:
    """Share one row among the figures, by how much each has to say."""
    needs = [_need(figure) for figure in figures]
    left, room = _EDGE, _ROOM - _GAP * (len(needs) - 1)
    size = min(max(30 * room // sum(needs), 26), 38)
    for place, (label, value) in enumerate(figures):
        length = room * needs[place] // sum(needs[place:])
        _panel(image, left, top, length, _FIGURES, felt)
        x = left + length // 2
        write(image, x, top + 28, *fitted((label,), min(size - 8, 24), length - 12), SILVER)
        write(image, x, top + 67, *fitted((value,), size, length - 12), WHITE)
        left, room = left + length + _GAP, room - length


def _badges(card: ProfileCard, image: Image.Image, top: int, felt: Felt) -> None:
    _panel(image, _EDGE, top, _ROOM, _BADGES, felt)
    label, count = card.badges
    write(image, _EDGE + _PADDING, top + 27, *fitted((label,), 24, 300), SILVER, align=0)
    write(image, WIDTH - _EDGE - _PADDING, top + 27, *fitted((count,), 24, 300), WHITE, align=1)
    step = (_ROOM - 28) // _MEDALS_IN_A_ROW
    for place, medal in enumerate(card.medals):
        row, column = divmod(place, _MEDALS_IN_A_ROW)
        x, y = _EDGE + 16 + step * column + step // 2, top + 78 + step * row
        if medal.is_earned:
            stamp_centred(image, _medal(GOLD if medal.is_gold else SILVER), x, y)
        else:
            pill(image, x, y, _MEDAL - 10, _MEDAL - 10, mix(felt.edge, WHITE, 0.06))
        ink = INK if medal.is_earned else mix(felt.edge, WHITE, 0.3)
        size = 32 if len(medal.mark) == 1 else 26
        write(image, x, y, medal.mark, shrink_to_fit(medal.mark, size, _MEDAL - 18), ink)


@cache
def _medal(metal: Colour) -> Image.Image:
    sprite, draw = canvas(_MEDAL, _MEDAL)
    radius = _MEDAL * ZOOM / 2
    for turn in range(0, 90, 18):  # squares, whose corners make a milled edge
        draw.regular_polygon((radius, radius, radius), 4, turn, mix(metal, BLACK, 0.25))
    draw.circle((radius, radius), radius - 5 * ZOOM, metal, mix(metal, WHITE, 0.65), 2 * ZOOM)
    return sprite.reduce(ZOOM)
