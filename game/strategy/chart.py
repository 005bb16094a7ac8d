"""Basic strategy: the best fixed move for each total or pair against each upcard.

Working a chart out takes a second or two, so those that fit the presets are kept in charts.json.
`python -m game.strategy.chart` writes that file again.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from game.cards.hand import Hand
from game.rules import CLASSIC, MAX_DECKS, PRESETS, Move, Rules
from game.strategy.odds import UPCARDS, move_values, openings
from game.strategy.positions import imagine
from game.strategy.situation import Situation
from game.view import Position

LETTERS = {Move.STAY: "S", Move.HIT: "H", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
MAX_KEPT = 128  # house rules make over a thousand charts; one that is dropped is worked out again
_MOVES = {letter: move for move, letter in LETTERS.items()}
_NO_MATTER = (
    "name",
    "seats",
    "shuffle_every_round",
    "min_bet",
    "max_bet",
    "blackjack_pays",
    "insurance",
    "dealer_always_draws",
    "together",
)
_STORE = Path(__file__).with_name("charts.json")
_SCALE = 1000
_TWENTY_ONES = {"hard 21": (5, 6, 10), "soft 21": (1, 4, 6)}

# Every move from the best down, with what it costs against the best in thousandths of the bet.
Cell = tuple[tuple[Move, int], ...]
# Rows such as "hard 16", each with one cell for each of `UPCARDS`.
Chart = dict[str, list[Cell]]

_in_use: dict[Rules, Chart] = {}


def basic_move(
    chart: Chart, hand: Hand, upcard: int, legal: Callable[[], tuple[Move, ...]]
) -> Move:
    """Return the chart's best legal move. `legal` is asked only when it matters."""
    if hand.total == 21:
        return Move.STAY
    row = hand.is_pair and chart.get(f"pair {hand.cards[0].value}")
    total = f"{'soft' if hand.is_soft else 'hard'} {hand.total}"
    cell = (row or chart[total])[upcard - 2]  # an ace's is last
    if (best := cell[0][0]) is Move.STAY or best is Move.HIT:
        return best
    allowed = legal()
    return next(move for move, _ in cell if move in allowed)


def costs(chart: Chart, position: Position) -> dict[Move, float]:
    """What each legal move costs against the chart's, on average, per unit bet. That one is first.

    A hand of three or more cards is costed as the two-card hands of its total are.
    """
    if len(position.moves) < 2:
        return dict.fromkeys(position.moves, 0)
    paired = len(position.hand) == 2 and position.hand[0] == position.hand[1]
    row = paired and chart.get(f"pair {position.hand[0]}")
    cell = (row or chart[Situation.of(position).row])[position.upcard - 2]
    legal = [(move, cost) for move, cost in cell if move in position.moves]
    return {move: (cost - legal[0][1]) / _SCALE for move, cost in legal}


def in_letters(chart: Chart) -> dict[str, list[str]]:
    """The chart as it is printed: `Dh` is to double, or to hit where that is not allowed."""
    return {
        row: [_letters(cell) for cell in cells]
        for row, cells in chart.items()
        if row not in _TWENTY_ONES
    }


def _letters(cell: Cell) -> str:
    first, second = (LETTERS[move] for move, _ in cell[:2])
    return first if first in "SH" else first + second.lower()


def chart_for(rules: Rules) -> Chart:
    """Return the chart that fits these rules, working it out if need be."""
    return known_chart(rules) or keep_chart(rules, [work_out(rules, up) for up in UPCARDS])


def known_chart(rules: Rules) -> Chart | None:
    """Return the chart that fits, if it is to hand."""
    strategy = strategy_of(rules)
    if strategy not in _in_use and (rows := _stored().get(strategy)):
        _in_use[strategy] = {row: [*map(_read, cells.split(","))] for row, cells in rows.items()}
    return _in_use.get(strategy)


def keep_chart(rules: Rules, columns: list[dict[str, Cell]]) -> Chart:
    chart = {row: [column[row] for column in columns] for row in columns[0]}
    _in_use[strategy_of(rules)] = chart
    for oldest in list(_in_use)[:-MAX_KEPT]:
        del _in_use[oldest]
    return chart


@lru_cache(maxsize=1024)
def strategy_of(rules: Rules) -> Rules:
    """Clear what cannot change the best move. Any rule not named here is taken to matter."""
    return replace(rules, **{name: getattr(CLASSIC, name) for name in _NO_MATTER})


def work_out(rules: Rules, upcard: int) -> dict[str, Cell]:
    """Rank the moves of each row over the two-card hands in it, weighted by how often they come."""
    hands: defaultdict[str, list[tuple[float, dict[Move, float]]]] = defaultdict(list)
    for position, chance, _, values in openings(rules, upcard):
        if position.total == 21:
            continue
        hands[Situation.of(position).row].append((chance, values))
        # A pair has its own row, but three totals can be made no other way.
        if Move.SPLIT in values and position.hand[0] in (1, 2, 10):
            unsplit = values.copy()
            del unsplit[Move.SPLIT]
            hands[Situation.of(replace(position, moves=())).row].append((chance, unsplit))
    if not rules.stay_on_21:  # nobody needs telling, but hitting a 21 has its cost
        for row, hand in _TWENTY_ONES.items():
            position = imagine(rules, hand, upcard)
            hands[row].append((1, move_values(position, rules)))
    return {row: _cell(hands[row]) for row in sorted(hands, key=_reading_order)}


def _reading_order(row: str) -> tuple[int, int]:
    kind, number = row.split()
    return ("hard", "soft", "pair").index(kind), 11 if number == "1" else int(number)


def _cell(hands: list[tuple[float, dict[Move, float]]]) -> Cell:
    weight = sum(chance for chance, _ in hands)
    mean = {
        move: sum(chance * values[move] for chance, values in hands) / weight
        for move in hands[0][1]
    }
    ranked = sorted(mean, key=lambda move: -mean[move])
    return tuple((move, round((mean[ranked[0]] - mean[move]) * _SCALE)) for move in ranked)


def _presets() -> Iterator[tuple[str, Rules]]:
    for preset, decks, hits in product(PRESETS.values(), range(1, MAX_DECKS + 1), (False, True)):
        name = f"{preset.name} {decks} {'H17' if hits else 'S17'}"
        yield name, replace(preset, decks=decks, hit_soft_17=hits)


@cache
def _stored() -> dict[Rules, dict[str, str]]:
    stored = json.loads(_STORE.read_text())
    return {strategy_of(rules): stored[name] for name, rules in _presets() if name in stored}


def _read(cell: str) -> Cell:
    return tuple((_MOVES[word[0]], int(word[1:] or 0)) for word in cell.split())


def _written(cell: Cell) -> str:
    return " ".join(f"{LETTERS[move]}{cost or ''}" for move, cost in cell)


def _write_store() -> None:
    charts = {}
    for name, rules in _presets():
        chart = keep_chart(rules, [work_out(rules, upcard) for upcard in UPCARDS])
        charts[name] = {row: ", ".join(map(_written, cells)) for row, cells in chart.items()}
    _STORE.write_text(json.dumps(charts, indent=1) + "\n")


if __name__ == "__main__":
    _write_store()
