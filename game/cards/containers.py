"""Two interchangeable ways to keep a pile of cards."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator

from game.cards.card import Card, pack
from game.cards.linked_list import List
from game.cards.shuffle import fisher_yates


class CardContainer(ABC):
    """A pile, top card first. Drawing is O(1) and shuffling O(n)."""

    @abstractmethod
    def add(self, cards: Iterable[Card]) -> None:
        """Put cards on top, so that the first of them is drawn first."""

    @abstractmethod
    def draw(self) -> Card:
        """Take the top card, or raise IndexError."""

    @abstractmethod
    def _rearrange(self, cards: list[Card]) -> None:
        """Hold the same cards in this order."""

    @abstractmethod
    def __iter__(self) -> Iterator[Card]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    def shuffle(self, below: Callable[[int], int]) -> None:
        """Shuffle with `below(n)`, a uniform integer from 0 to n - 1."""
        cards = list(self)
        fisher_yates(cards, below)
        self._rearrange(cards)

    def _packed(self) -> str:
        return pack(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)}>"


class ArrayCardContainer(CardContainer):
    def __init__(self) -> None:
        self._cards: list[Card] = []  # the top card is last, where popping is O(1)

    def add(self, cards: Iterable[Card]) -> None:
        self._cards += reversed(list(cards))

    def draw(self) -> Card:
        return self._cards.pop()

    def _rearrange(self, cards: list[Card]) -> None:
        self._cards = cards[::-1]

    def __iter__(self) -> Iterator[Card]:
        return reversed(self._cards)

    def __len__(self) -> int:
        return len(self._cards)


class ListCardContainer(CardContainer):
    def __init__(self) -> None:
        self._cards: List[Card] = List()
        self._top = iter(self._cards)

    def add(self, cards: Iterable[Card]) -> None:
        iter(self._cards).insert(*cards)

    def draw(self) -> Card:
        return self._top.remove()

    def _rearrange(self, cards: list[Card]) -> None:
        iter(self._cards).replace(*cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)


CONTAINERS: dict[str, type[CardContainer]] = {
    "Array": ArrayCardContainer,
    "List": ListCardContainer,
}
