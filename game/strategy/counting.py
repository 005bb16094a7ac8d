"""The Hi-Lo count, and the bets and insurance that follow from it."""

from dataclasses import dataclass

from game.money import MAX_MONEY
from game.rules import Rules
from game.view import Position

SPREAD, MAX_SPREAD = 8, 1_000
_FULL_BET_FROM, _INSURE_FROM = 5, 3  # true counts


def hi_lo(value: int) -> int:
    """What seeing one card adds to the running count."""
    return 1 if 2 <= value <= 6 else 0 if 7 <= value <= 9 else -1


@dataclass(frozen=True, slots=True)
class Count:
    """The shoe as a counter knows it."""

    unseen: tuple[int, ...]  # how many aces, twos and so on up to ten-values

    @property
    def running(self) -> int:
        # A full shoe counts to zero, so the cards seen are the opposite of those left.
        return -sum(hi_lo(value) * copies for value, copies in enumerate(self.unseen, 1))

    @property
    def decks_left(self) -> float:
        return sum(self.unseen) / 52

    @property
    def true(self) -> float:
        """The running count for each deck left, not rounded."""
        return 52 * self.running / max(sum(self.unseen), 1)


def hi_lo_bet(count: Count, rules: Rules, spread: int) -> int:
    """Bet the minimum below a true count of +2, rising evenly to `spread` times it at +5."""
    steps = min(max(int(count.true), 1), _FULL_BET_FROM) - 1
    units = 1 + (spread - 1) * steps // (_FULL_BET_FROM - 1)
    return min(units * rules.min_bet, rules.max_bet or MAX_MONEY)


def hi_lo_insures(position: Position) -> bool:
    return Count(position.unseen).true >= _INSURE_FROM
