from dataclasses import replace
from statistics import stdev

import pytest

from game import CHIP, CLASSIC, VEGAS, BetError, IllegalMoveError, Move
from game.strategy.counting import Count, hi_lo_bet
from game.strategy.simulator import simulate

ONE_DECK = replace(VEGAS, decks=1)


def like_the_dealer(position):
    return "hit" if position.total < 17 else Move.STAY


def ev(rules=VEGAS, **how):
    return simulate(rules, rounds=500, seed=1, **how).ev


def test_a_strategy_is_named_in_any_case_or_given_as_a_function():
    assert ev(strategy="Basic") == ev() != ev(strategy="dealer") == ev(strategy=like_the_dealer)


@pytest.mark.parametrize(
    ("how", "error", "why"),
    [
        ({"strategy": "perfect"}, ValueError, "'hilo' or a function, not 'perfect'"),
        ({"strategy": lambda position: "fold"}, IllegalMoveError, "chose 'fold' for"),
        ({"container": "basic"}, TypeError, "use strategy="),
        ({"rounds": 0}, ValueError, "rounds is a whole number"),
        ({"spread": 4}, ValueError, "hilo"),
        ({"strategy": "hilo", "spread": 0}, ValueError, "from 1 to 1,000"),
        ({"bets": lambda count: 5}, BetError, "whole chips"),
        ({"bets": lambda count: CHIP, "workers": 2}, ValueError, "workers=1"),
    ],
)
def test_what_cannot_be_played_is_refused(how, error, why):
    with pytest.raises(error, match=why):
        simulate(CLASSIC, **how)


def test_a_bet_sees_the_shoe_that_it_will_be_dealt_from():
    counts = []
    result = simulate(ONE_DECK, rounds=50, seed=1, bets=lambda c: counts.append(c) or 5 * CHIP)
    assert (counts[0].decks_left, counts[0].running) == (1, 0)
    assert counts[1].decks_left < 1 and sum(count.decks_left == 1 for count in counts) > 5
    assert result.ev == simulate(ONE_DECK, rounds=50, seed=1).ev
    assert (result.average_bet, result.per_round) == (5, 5 * result.ev)


def test_insurance_is_declined_unless_a_function_takes_it():
    assert ev(insure=lambda position: False) == ev() != ev(insure=lambda position: True)


def test_the_count_is_of_the_cards_that_are_gone():
    after_six_fives_and_a_king = Count((8, 8, 8, 8, 2, 8, 8, 8, 8, 31))
    assert after_six_fives_and_a_king.running == 5
    assert after_six_fives_and_a_king.true == pytest.approx(5 / (97 / 52))


@pytest.mark.parametrize(
    ("true", "chips"), [(-3, 1), (1, 1), (2, 2), (3, 4), (4, 6), (5, 8), (9, 8)]
)
def test_a_counter_bets_more_as_the_count_rises(true, chips):
    one_deck_left = Count((4, 4, 4, 4, 4, 4, 12 - true, 0, 0, 16 + true))
    assert hi_lo_bet(one_deck_left, VEGAS, spread=8) == chips * CHIP
    assert hi_lo_bet(one_deck_left, replace(VEGAS, max_bet=CHIP), spread=8) == CHIP


def test_counting_gains_nothing_from_a_shoe_shuffled_every_round():
    shuffled = replace(ONE_DECK, shuffle_every_round=True)
    assert simulate(shuffled, strategy="hilo", rounds=200, seed=1).average_bet == 1
    assert simulate(ONE_DECK, strategy="hilo", rounds=200, seed=1).average_bet > 1.5


def test_the_standard_error_of_varied_bets_is_how_much_runs_differ():
    runs = [simulate(ONE_DECK, strategy="hilo", rounds=100, seed=seed) for seed in range(60)]
    claimed = sum(run.standard_error for run in runs) / len(runs)
    assert stdev(run.ev for run in runs) == pytest.approx(claimed, rel=0.2)
