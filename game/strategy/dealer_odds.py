"""How the dealer finishes, for many possible shoes at once.

Every order of drawing the same cards is equally likely, so a finished dealer hand has the
probability `orders * (ways to pick its cards) / (ways to pick any cards)`. In logarithms that
is a sum, and one matrix product covers every hand against every shoe.
"""

from collections import Counter
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.cards.hand import best_total
from game.dealer import dealer_hits

Floats = NDArray[np.float64]
Counts = tuple[int, ...]  # of aces, twos and so on up to ten-values

# Columns 0 to 4 are the totals 17 to 21.
BUST, NATURAL = 5, 6
_MOST_DRAWS = 13
_NEVER = 1e-30  # stands in for zero, which has no logarithm


def _column(hard: int, has_ace: bool, hit_soft_17: bool) -> int | None:
    """Return where the dealer's hand is counted, or None if it draws on."""
    total = best_total(hard, has_ace)
    if dealer_hits(total, total != hard, hit_soft_17):
        return None
    return BUST if total > 21 else total - 17


@cache
def _finished_hands(upcard: int, hit_soft_17: bool) -> tuple[NDArray[np.intp], Floats, Floats]:
    """List every set of cards that the dealer can draw, as the matrices that score them."""
    finished: Counter[tuple[Counts, int]] = Counter()
    drawing: Counter[tuple[Counts, int]] = Counter({((0,) * 10, upcard): 1})
    while drawing:
        hands, drawing = drawing, Counter()
        for (drawn, hard), orders in hands.items():
            for index, count in enumerate(drawn):
                more, more_hard = (*drawn[:index], count + 1, *drawn[index + 1 :]), hard + index + 1
                column = _column(more_hard, upcard == 1 or more[0] > 0, hit_soft_17)
                if column is None:
                    drawing[more, more_hard] += orders
                else:
                    finished[more, NATURAL if column == 4 and hard == upcard else column] += orders

    picks = np.array([(*drawn, sum(drawn)) for drawn, _ in finished])
    takes = (picks[:, :, None] == np.arange(1, _MOST_DRAWS + 1)).reshape(len(picks), -1)
    used = np.flatnonzero(takes.any(axis=0))
    scores = np.zeros((len(picks), NATURAL + 1))
    scores[np.arange(len(picks)), [column for _, column in finished]] = list(finished.values())
    return used, takes[:, used].T.astype(np.float64), scores


def dealer_odds(shoes: list[Counts], upcard: int, hit_soft_17: bool, refill: Counts) -> Floats:
    """Return one row of probabilities for each shoe. The hole card is among the shoe's cards."""
    used, takes, scores = _finished_hands(upcard, hit_soft_17)
    counts = np.array(shoes, dtype=np.float64)
    steps = np.arange(_MOST_DRAWS)
    of_value = np.log(np.maximum(counts[:, :, None] - steps, _NEVER))
    of_any = np.log(np.maximum(counts.sum(axis=1)[:, None, None] - steps, 1))
    ways = np.concatenate([of_value, -of_any], axis=1).cumsum(axis=2).reshape(len(shoes), -1)
    logs = ways[:, used] @ takes
    odds: Floats = np.exp(logs, out=logs) @ scores

    # What is missing is the chance that the dealer takes every card left and needs more.
    missing = 1 - odds.sum(axis=1)
    for row in np.flatnonzero(missing > 1e-12):
        hard = upcard + sum(value * count for value, count in enumerate(shoes[row], 1))
        has_ace = upcard == 1 or shoes[row][0] > 0
        odds[row] += missing[row] * _after_refill(hard, has_ace, hit_soft_17, refill)
    return odds


@lru_cache(maxsize=256)
def _after_refill(hard: int, has_ace: bool, hit_soft_17: bool, refill: Counts) -> Floats:
    odds = np.zeros(NATURAL + 1)
    if (column := _column(hard, has_ace, hit_soft_17)) is not None:
        odds[column] = 1
        return odds
    for value, count in enumerate(refill, 1):
        after = _after_refill(hard + value, has_ace or value == 1, hit_soft_17, refill)
        odds += count / sum(refill) * after
    return odds
