"""Time advice from a cold cache, and check it against the figures that the tests quote."""

import csv
import statistics
from dataclasses import replace
from pathlib import Path

from benchmarks.reference import timed
from game.rules import PRESETS
from game.strategy.coach import advise
from game.strategy.positions import imagine

QUOTED = Path(__file__).parents[1] / "tests/game/reference_positions.csv"


def main():
    took_s, errors = [], []
    for row in csv.DictReader(line for line in QUOTED.read_text().splitlines() if line[0] != "#"):
        hand, (upcard,), unseen = (
            tuple(map(int, row[name].split())) for name in ("hand", "upcard", "unseen")
        )
        rules = replace(
            PRESETS[row["rules"]], decks=int(row["decks"]), hit_soft_17=row["hit_soft_17"] == "1"
        )
        position = replace(imagine(rules, hand, upcard), unseen=unseen)
        values = timed(took_s, advise, position, rules).values
        moves = ("stay", "hit", "double", "split")
        errors += [abs(values[move] - float(row[move])) for move in moves if row[move]]
    print(
        f"{len(took_s)} positions: median {1000 * statistics.median(took_s):.1f} ms, "
        f"worst {1000 * max(took_s):.0f} ms; largest error {max(errors):.0e}"
    )


if __name__ == "__main__":
    main()
