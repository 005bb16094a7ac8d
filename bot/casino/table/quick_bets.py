"""The amounts on the bet buttons, in chips."""

from collections.abc import Sequence
from statistics import median_low

from game import CHIP, Rules

_LADDER = [1, 2, 5] + [step * 10**power for power in range(11) for step in (10, 25, 50)]
_MOST = 3


def quick_amounts(
    rules: Rules, *bankrolls: int, last_bets: Sequence[int] = (), shown: Sequence[int] = ()
) -> list[int]:
    """Suit the limits, the bankrolls and the last bets. What is `shown` stays while it does."""
    poorest, richest = min(filter(None, bankrolls), default=0) // CHIP, max(bankrolls) // CHIP
    least = rules.min_bet // CHIP
    most = rules.max_bet // CHIP if rules.max_bet else max(richest, least * 10)
    usual = min(median_low(last_bets) // CHIP, max(richest, least)) if last_bets else None
    if shown:
        cheap_enough = shown[0] <= max(poorest // 10, least)
        in_reach = min(richest // 20, most) <= shown[-1] <= max(richest, least * 10)
        if cheap_enough and in_reach and shown[0] <= (usual or shown[0]) <= 2 * shown[-1]:
            return list(shown)

    ladder = sorted({least, most, *(step for step in _LADDER if least < step < most)})

    def round_down(chips: int) -> int:
        return max((step for step in ladder if step <= chips), default=least)

    wanted = [usual or round_down(richest // 10)]
    wanted += map(round_down, (poorest // 100, richest // 20, richest // 10, richest // 4))
    wanted += sorted(ladder, key=lambda step: (step < min(wanted), step))
    return sorted(list(dict.fromkeys(wanted))[:_MOST])
