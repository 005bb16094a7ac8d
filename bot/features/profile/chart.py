"""A bankroll over time."""

import io

from PIL import Image, ImageDraw

from bot.render.picture.lettering import shrink_to_fit, write
from bot.render.picture.sprites import GOLD, MIST, WHITE
from bot.text.language import Language
from game import CHIP

_SIZE = 720, 360
_LEFT, _TOP, _RIGHT, _BOTTOM = 116, 72, 692, 300
_GROUND, _GRID, _AREA = (12, 58, 40), (40, 92, 70), (22, 96, 62)
_ZOOM = 2


def draw_bankroll(say: Language, points: list[tuple[int, int]]) -> bytes:
    """Draw two or more balances, evenly spaced, as play comes in bursts days apart."""
    balances = [balance for _, balance in points]
    low, high = min(balances), max(*balances, min(balances) + 2 * CHIP)
    line = [
        (
            _ZOOM * (_LEFT + (_RIGHT - _LEFT) * place / (len(points) - 1)),
            _ZOOM * (_BOTTOM - (_BOTTOM - _TOP) * (balance - low) / (high - low)),
        )
        for place, balance in enumerate(balances)
    ]
    levels = {_TOP: high, (_TOP + _BOTTOM) // 2: (low + high) // 2, _BOTTOM: low}

    image = Image.new("RGB", (_SIZE[0] * _ZOOM, _SIZE[1] * _ZOOM), _GROUND)
    draw = ImageDraw.Draw(image)
    draw.polygon([*line, (line[-1][0], _BOTTOM * _ZOOM), (line[0][0], _BOTTOM * _ZOOM)], _AREA)
    for y in levels:
        draw.line([(_LEFT * _ZOOM, y * _ZOOM), (_RIGHT * _ZOOM, y * _ZOOM)], _GRID, _ZOOM)
    draw.line(line, GOLD, 4 * _ZOOM, joint="curve")
    draw.circle(line[-1], 7 * _ZOOM, WHITE)
    image = image.reduce(_ZOOM)

    write(image, 24, 32, say("Bankroll, round by round"), 26, WHITE, align=0)
    for y, level in levels.items():
        label = say.short_chips(level)
        write(image, _LEFT - 10, y, label, shrink_to_fit(label, 22, _LEFT - 14), MIST, align=1)
    for x, (at_ms, _), align in ((_LEFT, points[0], 0), (_RIGHT, points[-1], 1)):
        write(image, x, _BOTTOM + 32, say("{time} UTC", time=say.moment(at_ms)), 22, MIST, align)
    output = io.BytesIO()
    image.save(output, "png")
    return output.getvalue()
