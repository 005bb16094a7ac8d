"""Quoted figures are from Eric Farmer's calculator v7.6, https://github.com/possibly-wrong/blackjack,
but for Classic's, from the recursion that docs/rules.md describes."""

from dataclasses import replace
from itertools import permutations
from statistics import mean

import pytest

from game import CLASSIC, EUROPEAN, VEGAS, Move, Shoe
from game.cards.card import count_values
from game.strategy import chart
from game.strategy.chart import chart_for, costs, in_letters, known_chart, work_out
from game.strategy.coach import advise
from game.strategy.house_edge import edge, edge_part
from game.strategy.odds import UPCARDS
from game.strategy.positions import imagine
from game.strategy.situation import Situation
from game.view import Position
from tests.support.cards import ALICE, cards, dealt

SIX_DECKS = replace(VEGAS, decks=6)
NO_HOLE_CARD = replace(VEGAS, hole_card=False)


@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        (SIX_DECKS, 0.330259324644),
        (replace(VEGAS, decks=2, max_hands=2, surrender=False), 0.222842686302),
        (
            replace(
                VEGAS, decks=1, hit_soft_17=True, double_after_split=False, blackjack_pays="6:5"
            ),
            1.50848873221,
        ),
        (CLASSIC, 4.5802945546),
    ],
)
def test_the_house_edge_agrees_with_the_reference(rules, percent):
    assert -100 * edge(rules) == pytest.approx(percent, abs=0.0001)


def test_three_rules_cost_what_the_wizard_of_odds_says():
    """As quoted in github.com/hhoppe/blackjack at commit 2108a04, in percentage points."""
    table = replace(SIX_DECKS, hit_soft_17=True)
    rules = [{"hole_card": False}, {"double_on": "9-11"}, {"double_on": "10-11"}]
    without = edge(table)
    added = [100 * (without - edge(replace(table, **rule))) for rule in rules]
    assert added == pytest.approx([0.105, 0.106, 0.201], abs=0.001)


@pytest.mark.parametrize(
    ("max_hands", "double_after_split", "value"),
    [
        (2, True, -0.361810930513),
        (2, False, -0.393864486584),
        (4, True, -0.349502063983),
        (4, False, -0.386075872893),
    ],
)
def test_eights_against_a_ten_with_21_cards_left(max_hands, double_after_split, value):
    rules = replace(
        VEGAS, hit_soft_17=True, max_hands=max_hands, double_after_split=double_after_split
    )
    position = replace(imagine(rules, [8, 8], 10), unseen=(1, 3, 2, 2, 0, 2, 1, 1, 2, 7))
    assert advise(position, rules).values["split"] == pytest.approx(value, abs=1e-9)


def test_hands_already_held_leave_less_room_to_resplit():
    def split(max_hands, hands_held):
        rules = replace(SIX_DECKS, max_hands=max_hands)
        position = replace(imagine(rules, [8, 8], 6), hands_held=hands_held)
        return advise(position, rules).values["split"]

    assert split(2, 1) == split(4, 3) < split(3, 1) == split(4, 2) < split(4, 1)


def every_order(hand, upcard, shoe, rules, move, then):
    """Play the real engine through each order of a short shoe, with no hole card."""
    results = []
    for order in sorted(set(permutations(shoe.split()))):
        game = dealt(hand, dealer=upcard, rules=replace(rules, insurance=False))
        game.dealer.shoe = Shoe(cards(" ".join(order)))
        position = game.position(ALICE)
        game.play(ALICE, move)
        while game.turn:
            game.play(ALICE, then(game))
        results.append(game.player(ALICE).net / game.player(ALICE).bet)
    return position, mean(results)


@pytest.mark.parametrize("move", [Move.STAY, Move.HIT, Move.DOUBLE, Move.SURRENDER])
def test_no_hole_card_agrees_with_playing_every_order_of_a_shoe(move):
    def best(game):
        return Move(advise(game.position(ALICE), game.rules).best)

    position, played = every_order("6 5", "10", "A 5 9 10 10", NO_HOLE_CARD, move, best)
    assert advise(position, NO_HOLE_CARD).values[move] == pytest.approx(played, abs=1e-12)


@pytest.mark.parametrize("max_hands", [2, 3, 4])
def test_resplits_agree_with_playing_every_order_of_a_shoe(max_hands):
    # The dealer always busts, and no nine draws to less than 18, so the best play is plain.
    def split_or_stay(game):
        return Move.SPLIT if Move.SPLIT in game.legal_moves(ALICE) else Move.STAY

    rules = replace(NO_HOLE_CARD, max_hands=max_hands, double_after_split=False)
    shoe = "9 9 9 10 10 10 10 10 10"
    position, played = every_order("9 9", "6", shoe, rules, Move.SPLIT, split_or_stay)
    assert advise(position, rules).values["split"] == pytest.approx(played, abs=1e-12)


def test_with_no_hole_card_an_empty_shoe_is_as_good_as_its_discards():
    discards = count_values(cards("A 2 5 6 7 9 10 K"))
    empty = Position((6, 5), 10, (0,) * 10, discards, (Move.STAY, Move.HIT, Move.DOUBLE))
    assert advise(empty, EUROPEAN) == advise(replace(empty, unseen=discards), EUROPEAN)
    assert advise(replace(empty, moves=()), EUROPEAN).values["insurance"] == -0.125


def test_split_hands_draw_from_the_discards_when_only_the_hole_card_is_left():
    eight, king = count_values(cards("8")), count_values(cards("K"))
    position = Position((9, 9), 10, eight, king, (Move.SPLIT,))
    assert advise(position, VEGAS).values["split"] == pytest.approx(2)  # 19 twice, against 18


def test_a_second_card_from_the_refill_can_make_a_blackjack():
    king, ace = count_values(cards("K")), count_values(cards("A"))
    position = Position((6, 5), 10, king, ace, (Move.DOUBLE,))
    assert advise(position, EUROPEAN).values["double"] == pytest.approx(-2)


def test_a_blackjack_is_worth_less_before_the_dealers_second_card():
    rules = replace(EUROPEAN, decks=1, blackjack_pays="6:5")
    value = advise(imagine(rules, [1, 10], 10), rules).values["stay"]
    assert value == pytest.approx(1.2 * 46 / 49)


def test_a_limit_on_doubling_reaches_split_hands():
    def split(double_on):
        rules = replace(VEGAS, double_on=double_on)
        return advise(imagine(rules, [4, 4], 6), rules).values["split"]

    assert split("any") > split("9-11") > split("10-11")


def test_no_hole_card_costs_nothing_unless_a_blackjack_can_come():
    peek, late = (replace(EUROPEAN, hole_card=hole_card) for hole_card in (True, False))
    assert edge_part(late, 9) == pytest.approx(edge_part(peek, 9), abs=1e-12)
    assert edge_part(late, 10) < edge_part(peek, 10) - 0.0005


@pytest.mark.parametrize(
    ("row", "upcard", "letters"),
    [("hard 11", 10, "H"), ("pair 8", 10, "H"), ("pair 1", 1, "H"), ("soft 18", 6, "S")],
)
def test_where_the_european_chart_parts_from_vegas(row, upcard, letters):
    european, vegas = (
        in_letters(known_chart(rules))[row][UPCARDS.index(upcard)] for rules in (EUROPEAN, VEGAS)
    )
    assert european == letters != vegas


def test_the_stored_european_chart_is_what_the_coach_works_out():
    stored = {row: cells[-1] for row, cells in known_chart(EUROPEAN).items()}
    assert stored == work_out(EUROPEAN, 1)


def test_only_the_latest_charts_are_kept_in_memory(monkeypatch):
    monkeypatch.setattr(chart, "_in_use", {})
    monkeypatch.setattr(chart, "MAX_KEPT", 2)
    unusual = [replace(CLASSIC, decks=decks, surrender=True) for decks in (1, 2, 3)]
    for rules in [CLASSIC, *unusual]:
        chart.keep_chart(rules, [work_out(rules, 10)])
    assert [known_chart(rules) is not None for rules in unusual] == [False, True, True]
    assert len(known_chart(CLASSIC)["hard 16"]) == len(UPCARDS)


def test_a_payout_needs_no_chart_of_its_own_and_no_surrender_does():
    assert known_chart(replace(VEGAS, blackjack_pays="6:5")) is known_chart(VEGAS)
    assert work_out(replace(VEGAS, surrender=False), 10)["hard 16"][0] == (Move.HIT, 0)


@pytest.mark.parametrize(
    ("rules", "hand", "upcard"),
    [(VEGAS, [8, 8], 10), (EUROPEAN, [1, 7], 9), (CLASSIC, [10, 10], 6), (CLASSIC, [5, 6, 10], 6)],
)
def test_the_chart_knows_what_each_departure_costs(rules, hand, upcard):
    position = imagine(rules, hand, upcard)
    advice, charted = advise(position, rules), costs(chart_for(rules), position)
    assert charted == pytest.approx({move: advice.cost(move) for move in advice.values}, abs=0.0006)
    assert next(iter(charted)) == advice.best


def test_a_cost_is_against_the_best_move_that_was_allowed():
    three_cards = costs(chart_for(VEGAS), imagine(VEGAS, [2, 4, 5], 6))
    assert list(three_cards) == [Move.HIT, Move.STAY]
    assert three_cards[Move.HIT] == 0 < three_cards[Move.STAY]


@pytest.mark.parametrize(
    ("rules", "hand", "upcard", "key", "name"),
    [
        (VEGAS, [10, 2, 4], 10, "hard 16 v 10", "hard 16 against 10"),
        (VEGAS, [1, 7], 1, "soft 18 v 1", "soft 18 against an ace"),
        (VEGAS, [8, 8], 6, "pair 8 v 6", "a pair of 8s against 6"),
        (VEGAS, [1, 1], 6, "pair 1 v 6", "a pair of aces against 6"),
        (CLASSIC, [8, 8], 6, "hard 16 v 6", "hard 16 against 6"),
    ],
)
def test_a_situation_has_a_key_and_a_name(rules, hand, upcard, key, name):
    situation = Situation.of(imagine(rules, hand, upcard))
    assert (situation.key, str(Situation.from_key(key).name)) == (key, name)
