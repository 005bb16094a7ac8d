"""Check the rules: the real engine's house edge must agree with the exact figure."""

import argparse
import sys
from dataclasses import replace

from game import CLASSIC, VEGAS, edge, simulate

CUT_CARD_POINTS = 0.03
DEALERS_STRATEGY_PERCENT = 7.944  # from the recursion that docs/rules.md describes
TABLES = [
    ("Vegas, 6 decks", replace(VEGAS, decks=6), "basic"),
    ("Vegas, 6 decks, hitting soft 17", replace(VEGAS, decks=6, hit_soft_17=True), "basic"),
    ("Classic, 5 decks", CLASSIC, "basic"),
    ("Classic, 5 decks", CLASSIC, "dealer"),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20_000_000)
    rounds, misses = parser.parse_args().rounds, 0
    for name, rules, strategy in TABLES:
        exact = -100 * edge(rules) if strategy == "basic" else DEALERS_STRATEGY_PERCENT
        result = simulate(rules, strategy=strategy, rounds=rounds, seed="1", workers=None)
        played, error = -100 * result.ev, 100 * result.standard_error
        allowed = 3 * error + CUT_CARD_POINTS
        misses += abs(played - exact) > allowed
        print(
            f"{name}, {strategy}: {played:.3f}% ± {error:.3f}, exact {exact:.3f}%, "
            f"off by {played - exact:+.3f} of {allowed:.3f} allowed",
            flush=True,
        )
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
