"""Basic strategy: the best fixed move for each total or pair against each upcard.

Working a chart out takes seconds, so those that fit the presets are kept in charts.json.
`python -m game.strategy.chart` writes that file again.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from pathlib import Path

from game.cards.card import ALL_CARDS
from game.cards.hand import Hand
from game.rules import CLASSIC, MAX_DECKS, PRESETS, Move, Rules
from game.strategy.coach import imagine
from game.strategy.odds import DECK, move_values

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
LETTERS = {Move.STAY: "S", Move.HIT: "H", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
_MOVES = {letter: move for move, letter in LETTERS.items()}
_NO_MATTER = (
    "name",
    "seats",
    "shuffle_every_round",
    "min_bet",
    "max_bet",
    "insurance",
    "dealer_always_draws",
    "together",
)
_STORE = Path(__file__).with_name("charts.json")

# Rows such as "hard 16". Each has one cell for each upcard, listing moves from the best down.
Chart = dict[str, list[str]]


def basic_move(
    chart: Chart, hand: Hand, upcard: int, legal: Callable[[], tuple[Move, ...]]
) -> Move:
    """Return the chart's best legal move. `legal` is asked only when it matters."""
    if hand.total == 21:
        return Move.STAY
    row = hand.is_pair and chart.get(f"pair {hand.cards[0].value}")
    cell = (row or chart[_total_row(hand)])[upcard - 2]  # an ace's is last
    if len(cell) == 1:
        return _MOVES[cell]
    allowed = legal()
    return next(_MOVES[letter] for letter in cell if _MOVES[letter] in allowed)


def _total_row(hand: Hand) -> str:
    return f"{'soft' if hand.is_soft else 'hard'} {hand.total}"


def chart_for(rules: Rules) -> Chart:
    """Return the chart that fits these rules, working it out if need be."""
    return known_chart(rules) or keep_chart(rules, [work_out(rules, up) for up in UPCARDS])


def known_chart(rules: Rules) -> Chart | None:
    """Return the chart that fits, if it is to hand."""
    return _charts().get(strategy_of(rules))


def keep_chart(rules: Rules, columns: list[dict[str, str]]) -> Chart:
    chart = {row: [column[row] for column in columns] for row in columns[0]}
    _charts()[strategy_of(rules)] = chart
    return chart


@lru_cache(maxsize=1024)
def strategy_of(rules: Rules) -> Rules:
    """Clear what cannot change the best move. Any rule not named here is taken to matter."""
    return replace(rules, **{name: getattr(CLASSIC, name) for name in _NO_MATTER})


def _presets() -> Iterator[tuple[str, Rules]]:
    for preset, decks, hits in product(PRESETS.values(), range(1, MAX_DECKS + 1), (False, True)):
        name = f"{preset.name} {decks} {'H17' if hits else 'S17'}"
        yield name, replace(preset, decks=decks, hit_soft_17=hits)


@cache
def _charts() -> dict[Rules, Chart]:
    stored = json.loads(_STORE.read_text())
    return {
        strategy_of(rules): {row: cells.split() for row, cells in stored[name].items()}
        for name, rules in _presets()
        if name in stored
    }


def work_out(rules: Rules, upcard: int) -> dict[str, str]:
    """Rank the moves of each row over the two-card hands in it, weighted by how often they come."""
    shoe = [count * rules.decks - (value == upcard) for value, count in enumerate(DECK, 1)]
    rows: defaultdict[str, defaultdict[Move, float]] = defaultdict(lambda: defaultdict(float))
    for low, high in combinations_with_replacement(range(1, 11), 2):
        hand = Hand([ALL_CARDS[low - 1], ALL_CARDS[high - 1]])
        if hand.total == 21:
            continue
        ways = shoe[low - 1] * (shoe[high - 1] - 1 if low == high else 2 * shoe[high - 1])
        values = move_values(imagine(rules, (low, high), upcard), rules)
        if Move.SPLIT in values:
            rows[f"pair {low}"].update(values)
        # A pair has its own row, but three totals can be made no other way.
        if Move.SPLIT not in values or low in (1, 2, 10):
            for move in values.keys() - {Move.SPLIT}:
                rows[_total_row(hand)][move] += ways * values[move]
    return {row: _cell(rows[row]) for row in sorted(rows, key=_reading_order)}


def _reading_order(row: str) -> tuple[int, int]:
    kind, number = row.split()
    return ("hard", "soft", "pair").index(kind), 11 if number == "1" else int(number)


def _cell(values: dict[Move, float]) -> str:
    ranked = "".join(LETTERS[move] for move in sorted(values, key=lambda move: -values[move]))
    return ranked[: min(ranked.index("S"), ranked.index("H")) + 1]


def _write_store() -> None:
    _charts().clear()
    charts = {
        name: {row: " ".join(cells) for row, cells in chart_for(rules).items()}
        for name, rules in _presets()
    }
    _STORE.write_text(json.dumps(charts, indent=1) + "\n")


if __name__ == "__main__":
    _write_store()
