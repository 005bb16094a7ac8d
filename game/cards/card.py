"""A playing card and its notations."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from string import ascii_letters


class Suit(StrEnum):
    SPADES = "♠"
    HEARTS = "♥"
    DIAMONDS = "♦"
    CLUBS = "♣"


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


@dataclass(frozen=True, slots=True)
class Card:
    """One card. An ace has the `value` 1 and the `other_value` 11."""

    suit: Suit
    rank: Rank
    value: int = field(init=False, compare=False, repr=False)
    _letter: str = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        suit, rank = Suit(self.suit), Rank(self.rank)
        place = list(Rank).index(rank)
        object.__setattr__(self, "suit", suit)
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "value", min(place + 1, 10))
        object.__setattr__(self, "_letter", ascii_letters[list(Suit).index(suit) * 13 + place])

    @property
    def other_value(self) -> int | None:
        return 11 if self.value == 1 else None

    @property
    def is_red(self) -> bool:
        return self.suit in (Suit.HEARTS, Suit.DIAMONDS)

    @property
    def ascii(self) -> str:
        """The card with its suit's initial, such as `10H`."""
        return self.rank + self.suit.name[0]

    @staticmethod
    def parse(text: str) -> "Card":
        """Read `A♠` or `AS`, in either case."""
        try:
            return _BY_NAME[text.upper()]
        except KeyError:
            raise ValueError(f"{text[:12]!r} is not a card; write one like A♠ or 10H") from None

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"<Card {self}>"


# Shuffle proofs and snapshots depend on this order.
ALL_CARDS = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
_BY_NAME = {name: card for card in ALL_CARDS for name in (str(card), card.ascii)}
_BY_LETTER = {card._letter: card for card in ALL_CARDS}


def pack(cards: Iterable[Card]) -> str:
    """Write cards as one letter each, for storage."""
    return "".join([card._letter for card in cards])


def unpack(letters: str) -> list[Card]:
    return [_BY_LETTER[letter] for letter in letters]


def checked(letters: str) -> str:
    """Refuse what `unpack` would, without the work."""
    if letters and not (letters.isascii() and letters.isalpha()):
        raise ValueError("these are not packed cards")
    return letters


def count_values(cards: Iterable[Card]) -> tuple[int, ...]:
    """Count the aces, twos and so on up to the ten-values."""
    counts = [0] * 10
    for card in cards:
        counts[card.value - 1] += 1
    return tuple(counts)
