"""The pile that cards are dealt from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from game.cards.card import Card, checked, pack, unpack
from game.cards.containers import ArrayCardContainer, CardContainer
from game.cards.deck import Deck
from game.cards.shuffle import SEED_BYTES, KeyedRandom, Seed, seed_bytes, shuffle_key

# The cut is a whole number of ten-thousandths, so that any language reproduces it exactly.
CUT_SCALE, SHALLOWEST_CUT, DEEPEST_CUT = 10_000, 5_000, 7_500
_AT_A_TIME = 4


@dataclass(slots=True)
class ShoeState:
    cards: str  # packed, as is `dealt`
    key: str
    cut: int
    size: int
    dealt: str
    round_ends: list[int]
    recycled: int = 0
    refills: int = 0


class Shoe:
    """Holds any cards, and deals them in the order given until it is shuffled."""

    def __init__(self, cards: Iterable[Card] = (), container: CardContainer | None = None) -> None:
        self._cards: CardContainer = ArrayCardContainer() if container is None else container
        self._cards.add(cards)
        self._start(key=bytes(SEED_BYTES), cut=DEEPEST_CUT)

    def _start(self, key: bytes, cut: int) -> None:
        self._key = key
        self._cut = cut
        self._size = len(self._cards)
        self._drawn: list[Card] = []
        self._drawn_earlier = ""  # before it was restored, and still packed
        self._round_ends = [0]  # places in `_dealt`; what follows the last is on the table
        self._recycled = 0  # how many of `_dealt` have been shuffled back in
        self._refills = 0

    def add(self, cards: Iterable[Card]) -> None:
        """Put cards on top, so that the first of them is dealt next."""
        before = len(self._cards)
        self._cards.add(cards)
        self._size += len(self._cards) - before

    def shuffle(self, seed: Seed | None = None, mixed_in: Iterable[str] = ()) -> None:
        """Shuffle the cards now in the shoe and place the cut. Without a seed, make one."""
        key = shuffle_key(seed_bytes(seed), mixed_in)
        random = KeyedRandom(key)
        self._cards.shuffle(random.below)
        self._start(key, cut=SHALLOWEST_CUT + random.below(DEEPEST_CUT - SHALLOWEST_CUT + 1))

    def draw(self) -> Card:
        try:
            card = self._cards.draw()
        except IndexError:
            self._refill()
            card = self._cards.draw()
        self._drawn.append(card)
        return card

    def _refill(self) -> None:
        self._cards.add(self.discards or Deck())
        self._recycled = self._round_ends[-1]
        self._refills += 1
        self._cards.shuffle(KeyedRandom(self._key, stream=self._refills).below)

    def _dealt(self) -> list[Card]:
        return unpack(self._drawn_earlier) + self._drawn

    @property
    def _count(self) -> int:
        return len(self._drawn_earlier) + len(self._drawn)

    def end_round(self) -> None:
        """Count every card drawn so far as discarded."""
        self._round_ends.append(self._count)

    @property
    def discards(self) -> list[Card]:
        return self._dealt()[self._recycled : self._round_ends[-1]]

    @property
    def rounds(self) -> list[list[Card]]:
        """The cards of each finished round since the shuffle, as they were drawn."""
        dealt = self._dealt()
        return [dealt[start:end] for start, end in pairwise(self._round_ends)]

    @property
    def cut(self) -> float:
        """The fraction that may be dealt before the shoe needs shuffling."""
        return self._cut / CUT_SCALE

    @property
    def needs_shuffle(self) -> bool:
        return self._count * CUT_SCALE > self._cut * self._size

    def state(self) -> ShoeState:
        return ShoeState(
            cards=self._cards._packed(),
            key=self._key.hex(),
            cut=self._cut,
            size=self._size,
            dealt=self._drawn_earlier + pack(self._drawn),
            round_ends=list(self._round_ends),
            recycled=self._recycled,
            refills=self._refills,
        )

    @staticmethod
    def from_state(state: ShoeState, container: CardContainer) -> "Shoe":
        shoe = Shoe(container=container)
        shoe._cards = _Restored(checked(state.cards), container)
        shoe._key, shoe._cut, shoe._size = bytes.fromhex(state.key), state.cut, state.size
        shoe._drawn_earlier, shoe._round_ends = checked(state.dealt), list(state.round_ends)
        shoe._recycled, shoe._refills = state.recycled, state.refills
        return shoe

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __repr__(self) -> str:
        # Never the cards: their order is the secret.
        return f"<Shoe, {len(self)} left, {self._count} dealt>"


class _Restored(CardContainer):
    """A restored shoe's cards, which enter their container a few at a time as they are dealt.

    Most games are restored for one move, and linking hundreds of cards would be most of its cost.
    """

    def __init__(self, packed: str, container: CardContainer) -> None:
        self._top, self._beneath = container, packed

    def _packed(self) -> str:
        return pack(self._top) + self._beneath

    def add(self, cards: Iterable[Card]) -> None:
        self._top.add(cards)

    def draw(self) -> Card:
        if not len(self._top):
            self._top.add(unpack(self._beneath[:_AT_A_TIME]))
            self._beneath = self._beneath[_AT_A_TIME:]
        return self._top.draw()

    def _rearrange(self, cards: list[Card]) -> None:
        self._top.add(unpack(self._beneath))
        self._beneath = ""
        self._top._rearrange(cards)

    def __iter__(self) -> Iterator[Card]:
        return chain(self._top, unpack(self._beneath))

    def __len__(self) -> int:
        return len(self._top) + len(self._beneath)
