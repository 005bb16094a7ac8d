"""Every hand that some cards can become, each valued for staying, hitting and doubling.

A peek changes the player's draws as well as the dealer's. Rather than condition each draw, we
treat the hole card as drawn last and score a dealer's blackjack as zero. Whoever wants a value
given no blackjack divides once, at the end, by `Odds.played`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from game.cards.hand import best_total
from game.rules import Rules
from game.strategy.dealer_odds import NATURAL, Counts, Floats, Indexes, dealer_odds

DECK: Counts = (4,) * 9 + (16,)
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
        self._hard = sum(held) + draws.sums[hands]
        self._has_ace = (draws.cards[hands, 0] > 0) | (1 in held)
        self.totals = self._hard + 10 * (self._has_ace & (self._hard <= 11))

        left = np.array(unseen) - draws.cards[hands]
        size = left.sum(axis=1)
        possible = (left.min(axis=1) >= 0) & (size >= odds.reserved)
        dealer = np.zeros((len(left), NATURAL + 1))
        dealer[possible] = dealer_odds(
            left[possible], odds.upcard, odds.rules.hit_soft_17, odds.refill
        )
        self.stay: Floats = (dealer * odds.wins(self.totals)).sum(axis=1)

        can_draw = possible & (size > odds.reserved)
        chances = left * (can_draw / np.maximum(size, 1))[:, None]
        safe = self._hard[:, None] + _VALUES <= 21
        lost = (chances * ~safe * self._played_after_each_card(left, size)).sum(axis=1)
        chances, after = chances * safe, draws.after[hands] * safe
        self.hit: Floats = -lost
        self.double: Floats = 2 * ((chances * self.stay[after]).sum(axis=1) - lost)
        for place in np.flatnonzero(possible & ~can_draw).tolist():
            self._draw_from_the_refill(place, dealer[place])

        self.best = self.stay.copy()  # of hitting and staying
        may_hit = (self.totals < 21) | (not odds.rules.stay_on_21)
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

    def _draw_from_the_refill(self, place: int, dealer: Floats) -> None:
        """Value a hand that has emptied the shoe, taking each further card as independent."""
        odds = self._odds
        stays = (odds.wins(np.arange(22)) @ dealer).tolist()
        bust = dealer[NATURAL] - 1 if odds.ruled_out else -1

        @cache
        def draw(hard: int, has_ace: bool, only_one: bool) -> float:
            worth = 0.0
            for value, copies in enumerate(odds.refill, 1):
                more = hard + value, has_ace or value == 1
                total = best_total(*more)
                best = bust if total > 21 else stays[total]
                if not only_one and total < 22 - odds.rules.stay_on_21:
                    best = max(best, draw(*more, False))
                worth += copies / sum(odds.refill) * best
            return worth

        hand = int(self._hard[place]), bool(self._has_ace[place])
        self.hit[place], self.double[place] = draw(*hand, False), 2 * draw(*hand, True)
