"""Where the seats and their cards go."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.render.picture.sketch import Hand, Seat

WIDTH, HEIGHT = 720, 600
MIDDLE = WIDTH // 2
CARD_HEIGHTS = 196, 152, 124, 108, 88, 72, 56, 40
INDEX_WIDTH, INDEX_HEIGHT = 0.44, 0.56  # the share of a card that shows its rank and suit
_TILTED_FROM = 124
_HANDS_IN_A_ROW = 4


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> int:
        return self.x + self.width // 2

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height


class Place(NamedTuple):
    """Where one card lies."""

    x: int
    y: int
    height: int
    tilt: int = 0  # in degrees, anticlockwise


class Plan(NamedTuple):
    """The measures of one layout. A drop is from the bottom of a seat's cards."""

    dealer: Box
    rows: tuple[Box, ...]  # for the players' cards
    curve: int  # how much higher a seat at the very side is than one in the middle
    print_y: int
    headline_y: int | None  # None where it has to go in the corner
    headline_size: int
    text_size: int
    chip_width: int
    stake_drop: int
    plate_drop: int
    plate_height: int
    quality: int  # of the JPEG: the more cards, the lower, so that the first try is small enough


ALONE = Plan(
    dealer=Box(150, 16, 420, 152),
    rows=(Box(172, 312, 376, 196),),
    curve=0,
    print_y=204,
    headline_y=264,
    headline_size=42,
    text_size=32,
    chip_width=76,
    stake_drop=0,
    plate_drop=52,
    plate_height=64,
    quality=72,
)
FEW = Plan(
    dealer=Box(160, 16, 400, 124),
    rows=(Box(10, 282, 700, 170),),
    curve=40,
    print_y=174,
    headline_y=224,
    headline_size=32,
    text_size=28,
    chip_width=50,
    stake_drop=42,
    plate_drop=106,
    plate_height=62,
    quality=64,
)
CROWD = Plan(
    dealer=Box(216, 10, 288, 108),
    rows=(Box(6, 180, 708, 108), Box(24, 402, 672, 108)),
    curve=20,
    print_y=141,
    headline_y=None,
    headline_size=34,
    text_size=24,
    chip_width=36,
    stake_drop=15,
    plate_drop=61,
    plate_height=52,
    quality=52,
)
# One player's three or four hands, two to a row.
SPLIT = FEW._replace(
    dealer=Box(216, 16, 288, 124),
    rows=(Box(40, 226, 640, 284),),
    curve=0,
    headline_y=None,
    plate_drop=50,
)


def plan_for(seats: Sequence[Seat]) -> Plan:
    hands = sum(len(seat.hands) or 1 for seat in seats)
    if len(seats) == 1 and hands != 2:
        return ALONE if hands == 1 else SPLIT
    return FEW if hands <= _HANDS_IN_A_ROW else CROWD


def arrange(seats: Sequence[Seat], plan: Plan) -> Iterator[Box]:
    """Yield the room for each seat's cards. A split or a long hand gets more of its row."""
    needs = [sum(map(_need, seat.hands)) or _need(None) for seat in seats]
    rows = [needs]
    if len(plan.rows) > 1:
        cuts = range(len(needs) - 1, 0, -1)
        cut = min(cuts, key=lambda cut: max(sum(needs[:cut]), sum(needs[cut:])))
        rows = [needs[:cut], needs[cut:]]
    for row, shares in zip(plan.rows, rows, strict=True):
        for box in _divide(row, shares):
            yield box._replace(y=box.y - round(plan.curve * (box.middle / MIDDLE - 1) ** 2))


def share_out(room: Box, hands: Sequence[Hand], plan: Plan) -> Iterator[Box]:
    """Yield the part of a seat's room for each of its hands."""
    if plan is SPLIT:
        for first, y in (0, room.y), (2, room.bottom - 124):
            for half in _divide(room, [1 for _ in hands[first : first + 2]]):
                yield Box(half.middle - 92, y, 236, 124)  # which leaves room for chips at its left
        return
    for box in _divide(room, [_need(hand) for hand in hands]):
        gap = min(box.width // 24, 10)
        yield box._replace(x=box.x + gap, width=box.width - 2 * gap)


def _need(hand: Hand | None) -> int:
    return 2 + max(len(hand.cards) if hand else 0, 3)


def _divide(box: Box, shares: Sequence[int]) -> Iterator[Box]:
    x = box.x
    for share in shares:
        width = box.width * share // sum(shares)
        yield box._replace(x=x, width=width)
        x += width


def card_width(height: int) -> int:
    return round(height * 0.72)


def fan(count: int, room: Box) -> list[Place]:
    """Overlap cards at the largest size that shows every index, in rows if need be.

    Where even the smallest is too large, they crowd together and stay inside the room.
    """
    for height in CARD_HEIGHTS:
        width, drop = card_width(height), math.ceil(height * INDEX_HEIGHT)
        most_rows = 1 + (room.height - height) // drop
        per_row = 1 + math.floor((room.width - width) / (width * INDEX_WIDTH))
        if most_rows > 0 and per_row * most_rows >= count:
            break
    rows = min(most_rows, math.ceil(count / max(per_row, 1)))
    per_row = math.ceil(count / rows)
    step = min(width * 0.76, (room.width - width) / max(per_row - 1, 1))
    left = room.middle - (width + step * (per_row - 1)) / 2
    top = room.bottom - height - drop * (rows - 1)
    places = []
    for number in range(count):
        row, column = divmod(number, per_row)
        is_loose = height >= _TILTED_FROM and count > 1 and step > width * 0.5
        tilt = {0: 3, per_row - 1: -3}.get(column, 0) if is_loose else 0
        places.append(Place(round(left + column * step), top + row * drop, height, tilt))
    return places


def bounds(places: Sequence[Place]) -> Box:
    """Return the box around a fan."""
    first, last = places[0], places[-1]
    right = max(place.x for place in places) + card_width(first.height)
    return Box(first.x, first.y, right - first.x, last.y + last.height - first.y)
