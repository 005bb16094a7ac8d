"""Compare the coach and `edge` with exact figures: `python -m benchmarks.reference FOLDER`.

The folder holds casino_positions.json, classic_positions.json, house_edge.json and
classic_overall.json; docs/rules.md gives their sources. Times are CPU time, from a cold cache.
"""

import argparse
import json
import statistics
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from game import CLASSIC, VEGAS
from game.strategy import dealer_odds, hand_tree
from game.strategy.coach import advise
from game.strategy.house_edge import edge
from game.strategy.positions import imagine

LIMITS = {
    "stay, hit and double": 1e-9,
    "split to 2 hands": 1e-9,
    "split to 4 hands, where best": 0.0005,
    "edge, in points": 0.005,
}
MEDIAN_ADVICE_S, WORST_ADVICE_S, WORST_EDGE_S = 0.02, 0.5, 10


def timed(times, work, *args):
    dealer_odds._unfinished_hands.cache_clear()
    hand_tree._draws.cache_clear()
    started = time.process_time()
    result = work(*args)
    times.append(time.process_time() - started)
    return result


def check_position(row, preset, errors, times):
    rules = replace(preset, decks=row["decks"], hit_soft_17=row.get("hit_soft_17", False))
    upcard, *hand = (1 if name == "A" else int(name) for name in [row["upcard"], *row["player"]])
    position = replace(imagine(rules, hand, upcard), unseen=tuple(row["unseen"]))
    values = timed(times, advise, position, rules).values
    exact = {"stay": row["stand"], "hit": row["hit"], "double": row.get("double")}
    exact = {move: value for move, value in exact.items() if value is not None}
    errors["stay, hit and double"] += [abs(values[move] - exact[move]) for move in exact]
    for model, value in (row.get("split") or {}).items():
        hands, doubles, strategy = model.split("_")
        if strategy != "cdp":
            continue
        varied = replace(rules, max_hands=int(hands[-1]), double_after_split=doubles == "das")
        error = abs(advise(position, varied).values["split"] - value)
        if varied.max_hands == 2:
            errors["split to 2 hands"].append(error)
        elif value > max(exact.values()):
            errors["split to 4 hands, where best"].append(error)


def edges(rows):
    for row in rows("house_edge"):
        rules = replace(
            VEGAS,
            decks=row["decks"],
            hit_soft_17=row["hit_soft_17"],
            double_after_split=row["das"],
            surrender=row["late_surrender"],
            max_hands=row["max_hands"],
            blackjack_pays=row["blackjack_pays"],
        )
        yield rules, -row["house_edge_percent"]["cdp"] / 100
    for row in rows("classic_overall"):
        if row["decks"] != "infinite":
            yield replace(CLASSIC, decks=row["decks"]), row["optimal_ev"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--no-edge", action="store_true", help="check only the positions")
    args = parser.parse_args()

    def rows(name):
        try:
            return json.loads((args.folder / f"{name}.json").read_text())["rows"]
        except OSError as error:
            parser.error(f"cannot read {error.filename}: {error.strerror}")

    errors, advice_s, edge_s = defaultdict(list), [], []
    for name, preset in (("casino_positions", VEGAS), ("classic_positions", CLASSIC)):
        for row in rows(name):
            check_position(row, preset, errors, advice_s)
    for rules, exact in () if args.no_edge else edges(rows):
        errors["edge, in points"].append(100 * abs(timed(edge_s, edge, rules) - exact))

    for name, found in errors.items():
        print(f"{name}: {len(found)} figures, off by at most {max(found):.1e} of {LIMITS[name]}")
    for name, took in (("advise", advice_s), ("edge", edge_s)):
        if took:
            median, worst = 1000 * statistics.median(took), 1000 * max(took)
            print(f"{name}: {len(took)} calls, median {median:.1f} ms, worst {worst:.0f} ms")
    slow = (
        statistics.median(advice_s) > MEDIAN_ADVICE_S
        or max(advice_s) > WORST_ADVICE_S
        or max(edge_s, default=0) > WORST_EDGE_S
    )
    return int(slow or any(max(found) > LIMITS[name] for name, found in errors.items()))


if __name__ == "__main__":
    sys.exit(main())
