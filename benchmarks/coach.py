"""Time advice from a cold cache, and check it against reference figures.

By default this takes the positions in the tests. Name JSON files to use others: each has `rows`
of decks, hit_soft_17 (Vegas only), player, upcard, unseen, stand, hit, double and split.
"""

import csv
import json
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

from game.rules import PRESETS
from game.strategy import dealer_odds
from game.strategy.coach import advise, imagine

QUOTED = Path(__file__).parents[1] / "tests/game/reference_positions.csv"


def quoted():
    for row in csv.DictReader(line for line in QUOTED.read_text().splitlines() if line[0] != "#"):
        hand, (upcard,), unseen = (
            [*map(int, row[n].split())] for n in ("hand", "upcard", "unseen")
        )
        exact = {move: float(row[move]) for move in ("stay", "hit", "double", "split") if row[move]}
        yield (
            row["rules"],
            int(row["decks"]),
            row["hit_soft_17"] == "1",
            hand,
            upcard,
            unseen,
            exact,
        )


def listed_in(path):
    for row in json.loads(Path(path).read_text())["rows"]:
        upcard, *hand = (
            1 if name == "A" else int(name) for name in [row["upcard"], *row["player"]]
        )
        exact = {"stay": row["stand"], "hit": row["hit"], "double": row.get("double")}
        exact = {move: value for move, value in exact.items() if value is not None}
        split = (row.get("split") or {}).get("max4_das_cdp", -1)
        if row["decks"] >= 4 and split > max(*exact.values(), -0.5):
            exact["split"] = split
        preset = "Vegas" if "hit_soft_17" in row else "Classic"
        yield (
            preset,
            row["decks"],
            row.get("hit_soft_17", False),
            hand,
            upcard,
            row["unseen"],
            exact,
        )


def main():
    cases = [case for path in sys.argv[1:] for case in listed_in(path)] or list(quoted())
    took_ms, errors = [], {"split": [], "other": []}
    for preset, decks, hit_soft_17, hand, upcard, unseen, exact in cases:
        rules = replace(PRESETS[preset], decks=decks, hit_soft_17=hit_soft_17)
        position = replace(imagine(rules, hand, upcard), unseen=tuple(unseen))
        dealer_odds._unfinished_hands.cache_clear()
        started = time.perf_counter()
        values = advise(position, rules).values
        took_ms.append(1000 * (time.perf_counter() - started))
        for move, value in exact.items():
            errors["split" if move == "split" else "other"].append(abs(values[move] - value))
    print(
        f"{len(cases)} positions: median {statistics.median(took_ms):.1f} ms, worst "
        f"{max(took_ms):.0f} ms; largest error {max(errors['other']):.0e} for stay, hit and "
        f"double, {max(errors['split']):.4f} for {len(errors['split'])} splits"
    )


if __name__ == "__main__":
    main()
