import random
from dataclasses import replace

import pytest

from bot.features.challenge import deals
from game import CHIP, CLASSIC, VEGAS, Blackjack
from game.rules import EUROPEAN
from game.strategy.chart import chart_for
from game.strategy.coach import advise

pytestmark = pytest.mark.usefixtures("same_cards")


def dealt(seed, rules):
    game = Blackjack(rules, shoe=deals.shoe_of(seed, rules))
    game.join(7, 100 * CHIP)
    game.bet(7, CHIP)
    game.deal()
    return game


@pytest.mark.parametrize("rules", [VEGAS, EUROPEAN, CLASSIC, replace(VEGAS, decks=1)])
def test_ten_hands_are_a_mix_from_easy_to_close_with_no_blackjack(rules):
    kinds, margins = [], []
    for seed in deals.choose_seeds(rules, chart_for(rules)):
        game = dealt(seed, rules)
        hand = game.player(7).hand
        assert not hand.is_natural
        assert not game.dealer.hand.is_natural
        if not game.legal_moves(7):
            game.insure(7, False)
        advice = advise(game.position(7), rules)
        kinds.append("pair" if hand.is_pair else "soft" if hand.is_soft else "hard")
        margins.append(advice.cost(list(advice.values)[1]))
    assert sorted(kinds) == 5 * ["hard"] + 2 * ["pair"] + 3 * ["soft"]
    assert max(margins[-3:]) < min(margins[:3])


@pytest.mark.parametrize("rules", [VEGAS, EUROPEAN, CLASSIC])
def test_any_way_of_playing_is_marked_as_the_coach_values_it(rules):
    whim = random.Random(1)
    for seed in deals.choose_seeds(rules, chart_for(rules)):
        problem = deals.work_out(seed, rules)
        for _ in range(2):
            game, choices, lost = dealt(seed, rules), [], 0
            while game.phase.in_round:
                advice = advise(position := game.position(7), rules)
                choice = "split" if "split" in advice.values else whim.choice(list(advice.values))
                choices.append(choice)
                lost += round(100 * advice.cost(choice))
                if position.moves:
                    game.play(7, choice)
                else:
                    game.insure(7, choice == "insurance")
            marked = deals.mark(problem, rules, choices)
            assert (marked.points_lost, marked.net) == (lost, game.player(7).net)


def test_with_no_hole_card_no_draw_of_the_players_leaves_the_dealer_a_blackjack():
    for _ in range(4):
        for seed in deals.choose_seeds(EUROPEAN, chart_for(EUROPEAN)):
            for hits in range(4):
                game = dealt(seed, EUROPEAN)
                if not game.legal_moves(7):
                    game.insure(7, False)
                for move in ["hit"] * hits + ["stay"]:
                    if game.phase.in_round:
                        game.play(7, move)
                assert not game.dealer.hand.is_natural


def test_a_hand_that_was_walked_away_from_is_marked_as_a_stay():
    for seed in deals.choose_seeds(CLASSIC, chart_for(CLASSIC)):
        problem = deals.work_out(seed, CLASSIC)
        assert deals.mark(problem, CLASSIC, []) == deals.mark(problem, CLASSIC, ["stay"])
