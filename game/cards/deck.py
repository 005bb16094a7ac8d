"""One pack of cards."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from game.cards.card import ALL_CARDS, Card


class _Pile(Protocol):
    def add(self, cards: Iterable[Card]) -> None: ...


class Deck:
    """The 52 cards, ace to king in spades, hearts, diamonds and clubs."""

    def __init__(self) -> None:
        self._cards = ALL_CARDS

    def empty_into(self, shoe: _Pile) -> None:
        shoe.add(self._cards)
        self._cards = ()

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)}>"
