"""The cards in front of one player, with the chips that ride on them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from game.cards.card import Card, pack, unpack


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


def best_total(hard_total: int, has_ace: bool) -> int:
    """Count one ace as 11 where that fits."""
    return hard_total + 10 if has_ace and hard_total <= 11 else hard_total


@dataclass(slots=True)
class HandState:
    cards: str  # packed
    bet: int = 0
    from_split: bool = False
    doubled: bool = False
    done: bool = False
    outcome: Outcome | None = None
    winnings: int = 0


class Hand:
    __slots__ = (
        "_hard_total",
        "_has_ace",
        "bet",
        "cards",
        "done",
        "doubled",
        "from_split",
        "outcome",
        "total",
        "winnings",
    )

    def __init__(self, cards: Iterable[Card] = (), bet: int = 0, from_split: bool = False) -> None:
        self.cards: list[Card] = []
        self.total = self._hard_total = 0
        self._has_ace = False
        self.bet = bet
        self.from_split = from_split
        self.doubled = self.done = False
        self.outcome: Outcome | None = None
        self.winnings = 0  # negative for a loss
        for card in cards:
            self.add(card)

    def add(self, card: Card) -> None:
        self.cards.append(card)
        self._hard_total += card.value
        if card.value == 1:
            self._has_ace = True
        self.total = best_total(self._hard_total, self._has_ace)

    @property
    def is_soft(self) -> bool:
        """Whether an ace is counting as 11."""
        return self.total != self._hard_total

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    @property
    def is_natural(self) -> bool:
        """Whether this is 21 on the first two cards. Only some rules call that a blackjack."""
        return self.total == 21 and len(self.cards) == 2 and not self.from_split

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    def state(self) -> HandState:
        flags = self.from_split, self.doubled, self.done
        return HandState(pack(self.cards), self.bet, *flags, self.outcome, self.winnings)

    @staticmethod
    def from_state(state: HandState) -> "Hand":
        hand = Hand(unpack(state.cards), state.bet, state.from_split)
        hand.doubled, hand.done = state.doubled, state.done
        hand.outcome, hand.winnings = state.outcome, state.winnings
        return hand

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def __repr__(self) -> str:
        if not self.cards:
            return "<Hand, empty>"
        return f"<Hand {self} ({'soft ' * self.is_soft}{self.total})>"
