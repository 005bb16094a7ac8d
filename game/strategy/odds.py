"""What each move is worth, per unit bet, with best play afterwards.

The peek changes the player's draws as well as the dealer's. Rather than condition each draw,
we treat the hole card as drawn last, score a dealer blackjack as zero, and divide once, at the
end, by the chance that there is none.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from game.cards.hand import best_total
from game.errors import PositionError
from game.rules import Move, Rules
from game.strategy.dealer_odds import NATURAL, Counts, dealer_odds
from game.view import Position

DECK: Counts = (4,) * 9 + (16,)
_BLACKJACK_NEEDS = {1: 10, 10: 1}


class _Hand(NamedTuple):
    hard: int
    has_ace: bool
    unseen: Counts


def move_values(position: Position, rules: Rules) -> dict[Move, float]:
    """Value each legal move. All are exact but split, which is a close estimate."""
    solver = _Solver(position, rules)
    hand = _Hand(sum(position.hand), 1 in position.hand, position.unseen)
    if solver.no_blackjack(hand.unseen) == 0:
        raise PositionError("Every unseen card gives the dealer a blackjack, so nobody would play.")
    solver.explore(hand)
    values: dict[Move, float] = {}
    for move in position.moves:
        if move is Move.SURRENDER:
            values[move] = -0.5
        elif move is Move.SPLIT:
            values[move] = solver.split(position.hand[0], position.unseen, position.hands_held)
        else:
            value = {Move.STAY: solver.stay, Move.HIT: solver.hit, Move.DOUBLE: solver.double}[move]
            values[move] = value(hand) / solver.no_blackjack(hand.unseen)
    return values


class _Solver:
    def __init__(self, position: Position, rules: Rules) -> None:
        self._rules = rules
        self._upcard = position.upcard
        self._refill = position.discards if any(position.discards) else DECK
        self._ruled_out = _BLACKJACK_NEEDS.get(position.upcard) if rules.blackjacks else None
        self._next: dict[_Hand, list[tuple[float, _Hand]]] = {}
        self._stay: dict[_Hand, float] = {}
        self._best: dict[_Hand, float] = {}

    def no_blackjack(self, unseen: Counts) -> float:
        return 1 - unseen[self._ruled_out - 1] / sum(unseen) if self._ruled_out else 1

    def _draws(self, hand: _Hand) -> Iterator[tuple[float, _Hand]]:
        hard, has_ace, unseen = hand
        only_the_hole_card = sum(unseen) == 1
        source = self._refill if only_the_hole_card else unseen
        size = sum(source)
        for index, count in enumerate(source):
            if count:
                left = (*unseen[:index], count - 1, *unseen[index + 1 :])
                left = unseen if only_the_hole_card else left
                yield count / size, _Hand(hard + index + 1, has_ace or index == 0, left)

    def explore(self, start: _Hand) -> None:
        """Find every hand that `start` can become, and value staying on all of them at once."""
        found, pending = [], [start]
        while pending:
            hand = pending.pop()
            if hand.hard <= 21 and hand not in self._next:
                found.append(hand)
                self._next[hand] = list(self._draws(hand))
                pending += [after for _, after in self._next[hand]]
        if not found:
            return
        shoes = [hand.unseen for hand in found]
        odds = dealer_odds(shoes, self._upcard, self._rules.hit_soft_17, self._refill)
        totals = np.array([best_total(hand.hard, hand.has_ace) for hand in found])
        # A dealer's bust ranks below every hand; without blackjacks a natural is just 21.
        wins = np.sign(totals[:, None] - np.array([17, 18, 19, 20, 21, 0, 21]))
        if self._rules.blackjacks:
            wins[:, NATURAL] = 0
        self._stay.update(zip(found, (odds * wins).sum(axis=1).tolist(), strict=True))

    def stay(self, hand: _Hand) -> float:
        return -self.no_blackjack(hand.unseen) if hand.hard > 21 else self._stay[hand]

    def hit(self, hand: _Hand) -> float:
        return sum(chance * self._hit_or_stay(after) for chance, after in self._next[hand])

    def double(self, hand: _Hand) -> float:
        return 2 * sum(chance * self.stay(after) for chance, after in self._next[hand])

    def _must_stay(self, hand: _Hand) -> bool:
        return hand.hard > 21 or (self._rules.stay_on_21 and best_total(*hand[:2]) == 21)

    def _hit_or_stay(self, hand: _Hand) -> float:
        if self._must_stay(hand):
            return self.stay(hand)
        if hand not in self._best:
            self._best[hand] = max(self.stay(hand), self.hit(hand))
        return self._best[hand]

    def _after_split(self, card: int, hand: _Hand) -> float:
        if card == 1 or self._must_stay(hand):
            return self.stay(hand)
        value = self._hit_or_stay(hand)
        return max(value, self.double(hand)) if self._rules.double else value

    def split(self, card: int, unseen: Counts, hands_held: int) -> float:
        """Value one split hand exactly, then count how many hands resplitting makes."""
        half = _Hand(card, card == 1, unseen)
        self.explore(half)
        worth, weight = {True: 0.0, False: 0.0}, {True: 0.0, False: 0.0}
        for chance, hand in self._next[half]:
            paired = hand.hard == 2 * card
            worth[paired] += chance * self._after_split(card, hand)
            weight[paired] += chance * self.no_blackjack(hand.unseen)
        pair, other = (worth[paired] / (weight[paired] or 1) for paired in (True, False))
        first_pair_chance = weight[True] / (weight[True] + weight[False])
        matches, cards = max(unseen[card - 1], 1), sum(unseen)

        @cache
        def value(waiting: int, hands: int, drawn: int, matched: int) -> float:
            if not waiting:
                return 0
            thinning = max(matches - matched, 0) / matches * cards / max(cards - drawn, 1)
            pair_chance = min(first_pair_chance * thinning, 1)
            if_pair = pair + value(waiting - 1, hands, drawn + 1, matched + 1)
            if card != 1 and hands < self._rules.max_hands:
                if_pair = max(if_pair, value(waiting + 1, hands + 1, drawn + 1, matched + 1))
            if_other = other + value(waiting - 1, hands, drawn + 1, matched)
            return pair_chance * if_pair + (1 - pair_chance) * if_other

        return value(2, hands_held + 1, 0, 0)
