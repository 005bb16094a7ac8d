"""Every hand that some cards can become, each valued for staying, hitting and doubling.

A peek changes the player's draws as well as the dealer's. Rather than condition each draw, we
treat the hole card as drawn last and score a dealer's blackjack as zero. Whoever wants a value
given no blackjack divides once, at the end, by `Odds.played`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from game.cards.hand import best_total
from game.rules import Rules
from game.strategy.dealer_odds import NATURAL, Floats, Indexes, dealer_odds
from game.strategy.positions import DECK, Counts

_BLACKJACK_NEEDS = {1: 10, 10: 1}
_VALUES = np.arange(1, 11)


@dataclass(frozen=True, slots=True)
class Odds:
    """What every hand against one upcard has in common."""

    rules: Rules
    upcard: int
    refill: Counts = DECK

    @property
    def reserved(self) -> int:
        """How many of the unseen cards the player cannot draw."""
        return 1 if self.rules.hole_card else 0

    @property
    def ruled_out(self) -> int | None:
        """The value that a peek has shown the hole card not to be."""
        peeks = self.rules.blackjacks and self.rules.hole_card
        return _BLACKJACK_NEEDS.get(self.upcard) if peeks else None

    def blackjack(self, unseen: Counts) -> float:
        """The chance of a dealer's blackjack, before any peek."""
        needs = _BLACKJACK_NEEDS.get(self.upcard) if self.rules.blackjacks else None
        return unseen[needs - 1] / sum(unseen) if needs else 0

    def played(self, unseen: Counts) -> float:
        """The chance that no peek ends the round before the player moves."""
        return 1 - self.blackjack(unseen) if self.ruled_out else 1

    def wins(self, totals: Indexes) -> Floats:
        """What each total wins against each way that the dealer can finish."""
        # A dealer's bust ranks below every hand; without blackjacks a natural is just 21.
        wins: Floats = np.sign(totals[:, None] - np.array([17.0, 18, 19, 20, 21, 0, 21]))
        if self.rules.blackjacks:
            wins[:, NATURAL] = 0 if self.rules.hole_card else -1
        return wins


class _Draws(NamedTuple):
    """Every set of cards that adds up to 21 or less, from the smallest sum up."""

    cards: Floats  # how many of each value
    sums: Indexes
    after: Indexes  # where one more card of each value leads, unless that passes 21
    starts: list[int]  # where each sum begins


@cache
def _draws() -> _Draws:
    cards = np.zeros((1, 10), dtype=np.int64)
    for value in range(1, 11):
        one = value == _VALUES
        cards = np.concatenate([cards + copies * one for copies in range(21 // value + 1)])
        cards = cards[cards @ _VALUES <= 21]
    # One number for each set, which sorts by sum and grows by a fixed step for each card.
    steps = 22 ** np.arange(10, dtype=np.int64) + _VALUES * np.int64(22**10)
    cards = cards[np.argsort(cards @ steps)]
    codes, sums = cards @ steps, cards @ _VALUES
    after = np.searchsorted(codes, codes[:, None] + steps)
    return _Draws(cards.astype(np.float64), sums, after, np.searchsorted(sums, range(23)).tolist())


def place_of(drawn: Iterable[int]) -> int:
    """Return where a tree keeps the hand that has drawn these values."""
    place = 0
    for value in drawn:
        place = int(_draws().after[place, value - 1])
    return place


class HandTree:
    """`stay`, `hit` and `double` hold a value for each hand; the first has drawn nothing."""

    def __init__(self, odds: Odds, held: tuple[int, ...], unseen: Counts) -> None:
        draws, room = _draws(), 21 - sum(held)
        hands = slice(draws.starts[room + 1])
        self._odds = odds
        hard = sum(held) + draws.sums[hands]
        has_ace = (draws.cards[hands, 0] > 0) | (1 in held)
        totals = hard + 10 * (has_ace & (hard <= 11))

        left = np.array(unseen) - draws.cards[hands]
        size = left.sum(axis=1)
        possible = (left.min(axis=1) >= 0) & (size >= odds.reserved)
        dealer = np.zeros((len(left), NATURAL + 1))
        dealer[possible] = dealer_odds(
            left[possible], odds.upcard, odds.rules.hit_soft_17, odds.refill
        )
        self.stay: Floats = (dealer * odds.wins(totals)).sum(axis=1)

        can_draw = possible & (size > odds.reserved)
        chances = left * (can_draw / np.maximum(size, 1))[:, None]
        safe = hard[:, None] + _VALUES <= 21
        lost = (chances * ~safe * self._played_after_each_card(left, size)).sum(axis=1)
        chances, after = chances * safe, draws.after[hands] * safe
        self.hit: Floats = -lost
        self.double: Floats = 2 * ((chances * self.stay[after]).sum(axis=1) - lost)
        for place in np.flatnonzero(possible & ~can_draw).tolist():
            empty = EmptyShoe(odds, tuple(left[place].astype(int).tolist()))
            hand = int(hard[place]), bool(has_ace[place])
            self.hit[place], self.double[place] = empty.hit(*hand), empty.double(*hand)

        self.best = self.stay.copy()  # of hitting and staying
        may_hit = (totals < 21) | (not odds.rules.stay_on_21)
        for drawn in range(room, -1, -1):
            level = slice(*draws.starts[drawn : drawn + 2])
            self.hit[level] += (chances[level] * self.best[after[level]]).sum(axis=1)
            np.maximum(
                self.stay[level], self.hit[level], out=self.best[level], where=may_hit[level]
            )

    def _played_after_each_card(self, left: Floats, size: Floats) -> Floats | float:
        if not (ruled_out := self._odds.ruled_out):
            return 1
        blackjacks = left[:, ruled_out - 1, None] - (ruled_out == _VALUES)
        played: Floats = 1 - blackjacks / np.maximum(size - 1, 1)[:, None]
        return played


class EmptyShoe:
    """Values once no card is left to draw. Cards from the refill are taken as independent."""

    def __init__(self, odds: Odds, unseen: Counts) -> None:
        shoes = np.array([unseen], dtype=np.float64)
        (dealer,) = dealer_odds(shoes, odds.upcard, odds.rules.hit_soft_17, odds.refill)
        self._stays: list[float] = (odds.wins(np.arange(22)) @ dealer).tolist()
        self._bust = -odds.played(unseen)
        self._last_hit = 20 if odds.rules.stay_on_21 else 21
        self._chances = [copies / sum(odds.refill) for copies in odds.refill]
        self.hit = cache(self._hit)

    def stay(self, hard: int, has_ace: bool) -> float:
        return self._bust if hard > 21 else self._stays[best_total(hard, has_ace)]

    def best(self, hard: int, has_ace: bool) -> float:
        stay = self.stay(hard, has_ace)
        may_hit = best_total(hard, has_ace) <= self._last_hit
        return max(stay, self.hit(hard, has_ace)) if may_hit else stay

    def _hit(self, hard: int, has_ace: bool) -> float:
        return self._after_a_card(self.best, hard, has_ace)

    def double(self, hard: int, has_ace: bool) -> float:
        return 2 * self._after_a_card(self.stay, hard, has_ace)

    def _after_a_card(self, worth: Callable[[int, bool], float], hard: int, has_ace: bool) -> float:
        return sum(
            chance * worth(hard + value, has_ace or value == 1)
            for value, chance in enumerate(self._chances, 1)
        )
