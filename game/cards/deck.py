"""One pack of cards."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.cards.card import ALL_CARDS, Card

if TYPE_CHECKING:
    from game.cards.shoe import Shoe


class Deck:
    """The 52 cards, ace to king in spades, hearts, diamonds and clubs."""

    def __init__(self) -> None:
        self._cards = ALL_CARDS

    def empty_into(self, shoe: "Shoe") -> None:
        shoe.add(self._cards)
        self._cards = ()

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)
