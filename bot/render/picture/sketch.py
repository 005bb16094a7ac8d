"""What a table's picture shows, in plain values: cheap to compare, and to send to a process."""

from typing import NamedTuple

Colour = tuple[int, int, int]
Name = tuple[str, ...]  # the first that the fonts can draw is used
Wordings = tuple[str, ...]  # the first that fits is used
NAME_HERE = "{name}"


class Look(NamedTuple):
    """A felt and a card back, by their names in `looks`. Any other name draws the default."""

    felt: str = ""
    back: str = ""


USUAL_LOOK = Look()


class Tag(NamedTuple):
    wordings: Wordings
    fill: Colour


class Stake(NamedTuple):
    piles: tuple[int, ...]  # a double or a win has two
    text: str


class Hand(NamedTuple):
    cards: str  # packed
    total: Tag
    lit: bool = False
    stake: Stake | None = None
    result: Tag | None = None
    face_down: bool = False  # whether a hole card lies beside the cards


class Player(NamedTuple):
    name: Name
    avatar: bytes | None = None  # a PNG, as it was downloaded
    caption: Wordings = ()


class Seat(NamedTuple):
    player: Player | None  # None while it is open
    hands: tuple[Hand, ...] = ()
    lit: bool = False
    next_bet: Stake | None = None
    invitation: str = ""


class Round(NamedTuple):
    dealer: Hand | None
    seats: tuple[Seat, ...]
    payout: str
    dealers_rule: str
    house_rules: tuple[str, ...] = ()  # the others, which an empty table has room for
    chips: bool = True


class Placing(NamedTuple):
    player: Player
    place: int
    medal: Colour | None


class Standings(NamedTuple):
    placings: tuple[Placing, ...]
    winner: Name  # which goes at `NAME_HERE` in the headline


class CardsToCount(NamedTuple):
    cards: str  # packed


class Sketch(NamedTuple):
    subject: Round | Standings | CardsToCount
    headline: Tag | None
    look: Look
