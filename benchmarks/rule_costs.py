"""Check the rules: the real engine's house edge must agree with the exact figure."""

import sys
from dataclasses import replace

from game import CLASSIC, VEGAS, ArrayCardContainer
from game.strategy.simulator import simulate

ROUNDS = 20_000_000
CUT_CARD_POINTS = 0.03
# Vegas figures are from Eric Farmer's calculator; docs/rules.md gives the sources.
EXACT_PERCENT = [
    ("Vegas, 6 decks", replace(VEGAS, decks=6), "basic", 0.330),
    ("Vegas, 6 decks, hitting soft 17", replace(VEGAS, decks=6, hit_soft_17=True), "basic", 0.527),
    ("Classic, 5 decks", CLASSIC, "basic", 4.580),
    ("Classic, 5 decks", CLASSIC, "dealer", 7.944),
]


def main() -> int:
    misses = 0
    for name, rules, strategy, exact in EXACT_PERCENT:
        result = simulate(rules, ArrayCardContainer, strategy, ROUNDS, seed="1")
        edge, error = -100 * result.ev, 100 * result.standard_error
        allowed = 3 * error + CUT_CARD_POINTS
        misses += abs(edge - exact) > allowed
        print(
            f"{name}, {strategy}: {edge:.3f}% ± {error:.3f}, exact {exact:.3f}%, "
            f"off by {edge - exact:+.3f} of {allowed:.3f} allowed",
            flush=True,
        )
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
