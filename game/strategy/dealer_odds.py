"""How the dealer finishes, for many possible shoes at once.

Every order of drawing the same cards is equally likely, so a dealer's hand is a set of cards and
a number of orders. Only the hands that must draw again are listed, a few hundred at most. The
chance of each is its parent's times one factor, and matrix products then add the last card.
"""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.cards.hand import best_total
from game.dealer import dealer_hits
from game.strategy.positions import Counts

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

# Columns 0 to 4 are the totals 17 to 21.
BUST, NATURAL = 5, 6
_COLUMNS = NATURAL + 1
_SHOES_AT_ONCE = 512  # keeps the working arrays in the processor's cache


class _Level(NamedTuple):
    """The unfinished hands that have drawn the same number of cards."""

    parents: Indexes  # in the level before
    values: Indexes  # the card that was added, 0 for an ace
    held: Floats  # how many of that card the parent had drawn
    sums: Floats  # adds them up by kind of hand, then by the finishing cards that they hold


def _column(hard: int, has_ace: bool, hit_soft_17: bool, two_cards: bool) -> int | None:
    """Return where the dealer's hand is counted, or None if it draws on."""
    total = best_total(hard, has_ace)
    if dealer_hits(total, total != hard, hit_soft_17):
        return None
    if total == 21 and two_cards:
        return NATURAL
    return BUST if total > 21 else total - 17


@cache
def _unfinished_hands(upcard: int, hit_soft_17: bool) -> tuple[list[_Level], Floats]:
    """Return the levels, and for each kind of hand the column that each card finishes it in."""
    kinds = [(upcard, upcard == 1)]
    kinds += [(hard, has_ace) for hard in range(upcard + 1, 17) for has_ace in (False, True)]
    finishes = np.zeros((_COLUMNS, 10, len(kinds)))
    for kind, (hard, has_ace) in enumerate(kinds):
        for index in range(10):
            column = _column(hard + index + 1, has_ace or index == 0, hit_soft_17, kind == 0)
            if column is not None:
                finishes[column, index, kind] = 1
    draws_on = (finishes.sum(axis=0) == 0).T.tolist()

    levels = []
    orders: Counter[Counts] = Counter({(0,) * 10: 1})
    links: dict[Counts, tuple[int, int, int]] = {(0,) * 10: (0, 0, 0)}
    while orders:
        drawn, ways = np.array(list(orders)), np.array(list(orders.values()))
        hards = (upcard + drawn @ np.arange(1, 11)).tolist()
        of_kind = [
            kinds.index((hard, upcard == 1 or hand[0] > 0))
            for hard, hand in zip(hards, orders, strict=True)
        ]
        gone = np.einsum("cvh,hv->ch", finishes[:, :, of_kind], drawn)
        sums = np.vstack([np.eye(len(kinds))[:, of_kind], gone]) * ways
        parents, values, held = np.array([links[hand] for hand in orders]).T
        levels.append(_Level(parents, values, held[:, None].astype(np.float64), sums))

        hands, orders = orders, Counter()
        for place, (hand, kind) in enumerate(zip(hands, of_kind, strict=True)):
            for index, copies in enumerate(hand):
                if draws_on[kind][index]:
                    more = (*hand[:index], copies + 1, *hand[index + 1 :])
                    orders[more] += hands[hand]
                    links[more] = place, index, copies
    return levels, finishes


def dealer_odds(shoes: Floats, upcard: int, hit_soft_17: bool, refill: Counts) -> Floats:
    """Return one row of probabilities for each shoe. A hole card is among the shoe's cards."""
    odds = np.concatenate(
        [
            _from_the_shoe(shoes[first : first + _SHOES_AT_ONCE].T.copy(), upcard, hit_soft_17)
            for first in range(0, len(shoes), _SHOES_AT_ONCE)
        ]
    )
    # What is missing is the chance that the dealer takes every card left and needs more.
    missing = 1 - odds.sum(axis=1)
    for row in np.flatnonzero(missing > 1e-12):
        hard = upcard + int(shoes[row] @ np.arange(1, 11))
        has_ace, cards = bool(upcard == 1 or shoes[row, 0]), 1 + int(shoes[row].sum())
        odds[row] += missing[row] * _after_refill(hard, has_ace, cards, hit_soft_17, refill)
    return odds


def _from_the_shoe(counts: Floats, upcard: int, hit_soft_17: bool) -> Floats:
    """`counts` has a column for each shoe."""
    levels, finishes = _unfinished_hands(upcard, hit_soft_17)
    size = counts.sum(axis=0)
    picks = np.ones((1, len(size)))  # the ways to pick each hand's cards in one order
    any_picks = np.ones(len(size))  # the ways to pick that many cards, and one more
    sums = np.zeros((len(levels[0].sums), len(size)))
    for drawn, level in enumerate(levels):
        if drawn:
            picks = picks[level.parents]
            picks *= counts[level.values] - level.held
        any_picks *= np.maximum(size - drawn, 1)
        sums += level.sums @ picks / any_picks
    # The last card is any of its value in the shoe, less those that the hand itself holds.
    by_card = finishes @ sums[:-_COLUMNS]
    odds: Floats = np.einsum("cvs,vs->sc", by_card, counts) - sums[-_COLUMNS:].T
    return odds


@lru_cache(maxsize=1024)
def _after_refill(
    hard: int, has_ace: bool, cards: int, hit_soft_17: bool, refill: Counts
) -> Floats:
    odds = np.zeros(_COLUMNS)
    if (column := _column(hard, has_ace, hit_soft_17, cards == 2)) is not None:
        odds[column] = 1
        return odds
    for value, copies in enumerate(refill, 1):
        more = hard + value, has_ace or value == 1, min(cards + 1, 3)
        odds += copies / sum(refill) * _after_refill(*more, hit_soft_17, refill)
    return odds
