"""The record of a retired shoe, and the check that its seed really produced it."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest

from game.cards.card import ALL_CARDS, Card, unpack
from game.cards.shoe import Shoe
from game.cards.shuffle import commitment_to
from game.errors import FalseProofError


class Ending(StrEnum):
    CUT = "cut"
    EVERY_ROUND = "every round"
    CLOSED = "table closed"


@dataclass(frozen=True, slots=True)
class Proof:
    commitment: str
    seed: bytes
    mixed_in: list[str]
    decks: int
    order: list[Card]
    cut: int
    rounds: list[list[Card]]
    cards_dealt: int
    ended: Ending

    @staticmethod
    def of(shoe: Shoe, seed: bytes, mixed_in: list[str], ended: Ending) -> "Proof":
        # Taken from the shoe and not from the seed, or the proof could not fail.
        state = shoe.state()
        order = unpack(state.dealt + state.cards)[: state.size]
        return Proof(
            commitment=commitment_to(seed),
            seed=seed,
            mixed_in=mixed_in,
            decks=len(order) // len(ALL_CARDS),
            order=order,
            cut=state.cut,
            rounds=shoe.rounds,
            cards_dealt=len(state.dealt),
            ended=ended,
        )

    def verify(self) -> int:
        """Replay the shoe and return its number of refills, or raise at the first difference."""
        if commitment_to(self.seed) != self.commitment:
            raise FalseProofError("commitment: it is not the SHA-256 hash of the seed.")
        shoe = Shoe(ALL_CARDS * self.decks)
        shoe.shuffle(self.seed, self.mixed_in)
        for place, (claimed, real) in enumerate(zip_longest(self.order, shoe), 1):
            if claimed != real:
                raise FalseProofError(
                    f"order, card {place}: the proof has {_name(claimed)}, "
                    f"but its seed, mixed_in and decks give {_name(real)}."
                )
        if self.cut != (cut := shoe.state().cut):
            raise FalseProofError(f"cut: the proof has {self.cut}, but the seed gives {cut}.")
        self._replay(shoe)
        self._check_ending(shoe)
        return shoe.state().refills

    def _replay(self, shoe: Shoe) -> None:
        for number, cards in enumerate(self.rounds, 1):
            if shoe.needs_shuffle:
                raise FalseProofError(f"round {number}: it began after the cut had been passed.")
            if len(cards) < 4:
                raise FalseProofError(f"round {number}: a round has at least four cards.")
            for place, claimed in enumerate(cards, 1):
                if claimed != (real := shoe.draw()):
                    raise FalseProofError(
                        f"round {number}, card {place}: the proof has {_name(claimed)}, "
                        f"but the shoe gives {_name(real)}."
                    )
            shoe.end_round()

    def _check_ending(self, shoe: Shoe) -> None:
        if self.cards_dealt != (listed := len(shoe.state().dealt)):
            raise FalseProofError(
                f"cards_dealt: the proof has {self.cards_dealt}, but its rounds list {listed}."
            )
        if self.ended is Ending.EVERY_ROUND:
            if len(self.rounds) != 1:
                raise FalseProofError("ended: a shoe shuffled every round has exactly one round.")
        elif shoe.needs_shuffle != (self.ended is Ending.CUT):
            fact = "had" if shoe.needs_shuffle else "had not"
            raise FalseProofError(f"ended: it says '{self.ended}', but the cut {fact} been passed.")


def _name(card: Card | None) -> str:
    return card.ascii if card else "no card"
