import csv
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from statistics import mean

import pytest

from game import CLASSIC, VEGAS, ArrayCardContainer, Card, Hand, ListCardContainer, Move, Shoe
from game.rules import PRESETS
from game.strategy.chart import basic_move, chart_for, work_out
from game.strategy.coach import advise
from game.strategy.odds import UPCARDS
from game.strategy.positions import DECK, imagine
from game.strategy.simulator import simulate
from game.view import Position
from tests.support.cards import ALICE, cards, dealt

LINES = Path(__file__).with_name("reference_positions.csv").read_text().splitlines()
REFERENCE = list(csv.DictReader(line for line in LINES if not line.startswith("#")))


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: f"{row['hand']} v {row['upcard']}")
def test_values_agree_with_the_reference(row):
    rules = replace(
        PRESETS[row["rules"]], decks=int(row["decks"]), hit_soft_17=row["hit_soft_17"] == "1"
    )
    position = imagine(rules, list(map(int, row["hand"].split())), int(row["upcard"]))
    values = advise(replace(position, unseen=tuple(map(int, row["unseen"].split()))), rules).values
    for move in ("stay", "hit", "double"):
        assert values.get(move) == (
            pytest.approx(float(row[move]), abs=1e-9) if row[move] else None
        )
    if row["split"]:
        assert values["split"] == pytest.approx(float(row["split"]), abs=1e-9)


def test_advice_does_not_depend_on_the_hole_card_or_the_order():
    games = [
        dealt("10 6", dealer=f"10 {hole}", then=then, rules=VEGAS)
        for hole, then in [("9", "5 2"), ("2", "9 5"), ("5", "9 2")]
    ]
    assert len({game.position(ALICE) for game in games}) == 1
    assert len({replace(game.view(), commitment="") for game in games}) == 1


@pytest.mark.parametrize("move", [Move.STAY, Move.DOUBLE])
def test_a_short_shoe_agrees_with_playing_every_order_of_it(move):
    results, position = [], None
    for hole, *rest in permutations(["A", "5", "6", "9", "10", "K"]):
        game = dealt("6 5", dealer=f"10 {hole}", rules=VEGAS)
        game.dealer.shoe = Shoe(cards(" ".join(rest)))
        if game.turn:  # the peek found no blackjack
            position = game.position(ALICE)
            game.play(ALICE, move)
            results.append(game.player(ALICE).net / game.player(ALICE).bet)
    assert advise(position, VEGAS).values[move] == pytest.approx(mean(results), abs=1e-12)


def test_when_the_shoe_runs_out_the_coach_draws_from_the_discards():
    only = lambda value, count: tuple(count * (place == value) for place in range(1, 11))  # noqa: E731
    # The hole card must be the 2, and nines follow: the dealer has 10 2 9, the player 6 6 9.
    position = Position((6, 6), 10, only(2, 1), only(9, 4), (Move.STAY, Move.HIT))
    assert advise(position, CLASSIC).values == pytest.approx({"hit": 0, "stay": -1})


@pytest.mark.parametrize("left", [1, 2, 3, 6])
def test_every_move_has_a_value_with_almost_no_cards(left):
    seen = [value for value, count in enumerate(DECK, 1) for _ in range(count - 3 * (value == 2))]
    rules = replace(VEGAS, decks=1)
    values = advise(imagine(rules, [2, 2], 2, seen[left:]), rules).values
    assert set(values) == set(Move)
    assert all(-4 <= value <= 4 for value in values.values())


def test_insurance_is_worth_taking_only_in_a_shoe_rich_in_tens():
    position = dealt("10 9", dealer="A 7", rules=VEGAS).position(ALICE)
    assert advise(position, VEGAS).best == "no insurance"
    rich = advise(replace(position, unseen=(1,) * 9 + (9,)), VEGAS)
    assert (rich.best, rich.values["insurance"]) == ("insurance", 0.25)


@pytest.mark.parametrize(
    ("rules", "upcard"),
    [(CLASSIC, 10), (replace(VEGAS, decks=6), 9), (replace(VEGAS, decks=1, hit_soft_17=True), 1)],
)
def test_the_stored_charts_are_what_the_coach_works_out(rules, upcard):
    stored = {row: cells[UPCARDS.index(upcard)] for row, cells in chart_for(rules).items()}
    assert stored == work_out(rules, upcard)


@pytest.mark.parametrize(
    ("held", "upcard", "move"),
    [
        ("10 6", "10", Move.SURRENDER),
        ("8 8", "A", Move.SPLIT),
        ("A 7", "3", Move.DOUBLE),
        ("A 2 5", "3", Move.STAY),
        ("6 5", "A", Move.HIT),
        ("10 2", "4", Move.STAY),
        ("5 5", "9", Move.DOUBLE),
    ],
)
def test_well_known_cells_of_the_six_deck_chart(held, upcard, move):
    hand, chart = Hand(cards(held)), chart_for(replace(VEGAS, decks=6))
    legal = tuple(Move) if len(hand.cards) == 2 else (Move.STAY, Move.HIT)
    assert basic_move(chart, hand, Card.parse(upcard + "S").value, lambda: legal) is move


def test_a_seed_gives_one_result_on_any_cores_and_either_container():
    one, two = (
        simulate(CLASSIC, container, "dealer", 41_000, "seed", workers=workers)
        for container, workers in [(ArrayCardContainer, 1), (ListCardContainer, 2)]
    )
    assert (one.ev, one.standard_error, one.rounds) == (two.ev, two.standard_error, 41_000)
    assert one.ev == pytest.approx(-0.07944, abs=3 * one.standard_error)
    assert 0.004 < one.standard_error < 0.005
