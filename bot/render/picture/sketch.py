"""What a table's picture shows, in plain values: cheap to compare, and to send to a process."""

from typing import NamedTuple

Colour = tuple[int, int, int]
Name = tuple[str, ...]  # the first that the fonts can draw is used
NAME_HERE = "{name}"


class Total(NamedTuple):
    text: str
    both_ways: str  # such as 7/17, for where there is room
    fill: Colour


class Stake(NamedTuple):
    amount: int
    text: str


class Banner(NamedTuple):
    choices: tuple[str, ...]  # the first that fits is used
    fill: Colour


class HeldHand(NamedTuple):
    name: Name
    number: str  # among split hands
    deciding: bool
    cards: str  # packed
    total: Total
    strip: Stake | Banner
    next_bet: Stake | None  # for a panel with no foot
    foot: Stake | str


class EmptySeat(NamedTuple):
    name: Name
    caption: str
    bet: Stake | None


class Placing(NamedTuple):
    name: Name
    caption: str
    place: int
    medal: Colour | None


class DealersHand(NamedTuple):
    label: str
    cards: str  # packed
    face_down: bool
    total: Total


class HouseRules(NamedTuple):
    payout: str
    others: tuple[str, ...]


class Headline(NamedTuple):
    text: str
    name: Name  # which goes at `NAME_HERE`


Panel = HeldHand | EmptySeat | Placing
Piece = Panel | DealersHand | HouseRules | Headline


class Sketch(NamedTuple):
    corner: DealersHand | HouseRules
    headline: Headline
    panels: tuple[Panel, ...]
