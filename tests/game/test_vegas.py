from dataclasses import replace
from functools import partial

import pytest

from game import CHIP, VEGAS, BetError, Blackjack, IllegalMoveError, Move, Phase
from game.errors import RulesError
from tests.support import cards as stacking
from tests.support.cards import ALICE, BOB, chips

dealt = partial(stacking.dealt, rules=VEGAS)


def test_two_blackjacks_push():
    game = dealt("A K", dealer="A Q")
    game.insure(ALICE, False)
    assert chips(game) == 1000


def test_a_blackjack_beats_a_drawn_21():
    game = dealt("A K", "10 8", dealer="5 6", then="10")
    game.stay(BOB)
    assert (game.dealer.hand.total, chips(game), chips(game, BOB)) == (21, 1150, 900)


def test_a_blackjack_pays_exactly_three_to_two():
    assert chips(dealt("A K", dealer="9 7", bet=5)) == 1007.5


def test_split_aces_get_one_card_and_21_is_no_blackjack():
    game = dealt("A A", dealer="10 9", then="K 9")
    game.play(ALICE, Move.SPLIT)
    assert chips(game) == 1200


def test_split_aces_are_not_split_again():
    game = dealt("A A", dealer="10 9", then="A A")
    game.play(ALICE, Move.SPLIT)
    assert (game.phase, chips(game)) == (Phase.FINISHED, 800)


def test_the_dealer_peeks_under_a_ten():
    game = dealt("5 6", dealer="K A")
    assert (game.phase, chips(game)) == (Phase.FINISHED, 900)


def test_a_double_takes_one_card_for_twice_the_bet():
    game = dealt("5 4", dealer="10 6", then="2 K")
    game.play(ALICE, Move.DOUBLE)
    assert chips(game) == 1200


def test_equal_values_split_up_to_four_hands_and_can_then_double():
    game = dealt("K Q", dealer="10 7", then="J 10 10 10 10 10 A")
    for _ in range(3):
        game.play(ALICE, Move.SPLIT)
    assert game.legal_moves(ALICE) == (Move.STAY, Move.HIT, Move.DOUBLE)
    game.play(ALICE, Move.DOUBLE)
    for _ in range(3):
        game.stay(ALICE)
    assert chips(game) == 1500


def test_surrender_costs_half_and_the_dealer_does_not_draw():
    game = dealt("10 6", dealer="10 2", bet=5)
    game.play(ALICE, Move.SURRENDER)
    assert (chips(game), game.dealer.hand.total) == (997.5, 12)


@pytest.mark.parametrize("move", [Move.DOUBLE, Move.SPLIT, Move.SURRENDER])
def test_extras_are_for_the_first_two_cards(move):
    game = dealt("2 2", dealer="10 7", then="2")
    game.hit(ALICE)
    with pytest.raises(IllegalMoveError, match="first two"):
        game.play(ALICE, move)


def test_extra_stakes_need_the_chips():
    game = dealt("8 8", dealer="10 7", bet=600)
    assert game.legal_moves(ALICE) == (Move.STAY, Move.HIT, Move.SURRENDER)
    with pytest.raises(IllegalMoveError, match="another 600 chips, and you have 400"):
        game.play(ALICE, Move.SPLIT)


def test_insurance_is_offered_to_all_at_once_and_pays_two_to_one():
    game = dealt("10 9", "10 9", dealer="A K", bet=5)
    game.insure(BOB)
    assert (game.phase, len(game.view().dealer.cards)) == (Phase.INSURANCE, 1)
    game.insure(ALICE, False)
    assert (chips(game), chips(game, BOB)) == (995, 1000)


def test_lost_insurance_leaves_the_hand_to_play():
    game = dealt("10 9", dealer="A 7")
    game.insure(ALICE)
    game.stay(ALICE)
    assert chips(game) == 1050


def test_a_player_who_cannot_afford_insurance_is_not_asked():
    assert dealt("10 9", dealer="A 7", bet=1000).phase is Phase.PLAYING


def test_21_stays_by_itself():
    game = dealt("5 6", dealer="10 7", then="K")
    game.hit(ALICE)
    assert chips(game) == 1100


@pytest.mark.parametrize(("hits", "bankroll"), [(False, 1100), (True, 900)])
def test_soft_17(hits, bankroll):
    game = dealt("10 8", dealer="6 A", then="3", rules=replace(VEGAS, hit_soft_17=hits))
    game.stay(ALICE)
    assert chips(game) == bankroll


@pytest.mark.parametrize(("amount", "why"), [(9, "minimum bet is 10"), (51, "maximum bet is 50")])
def test_bet_limits(amount, why):
    game = Blackjack(replace(VEGAS, min_bet=10 * CHIP, max_bet=50 * CHIP))
    game.join(ALICE, 1000 * CHIP)
    with pytest.raises(BetError, match=why):
        game.bet(ALICE, amount * CHIP)


@pytest.mark.parametrize(
    "change", [{"decks": 9}, {"seats": 0}, {"min_bet": 200, "max_bet": 100}, {"blackjacks": False}]
)
def test_rules_that_make_no_sense_are_refused(change):
    with pytest.raises(RulesError):
        replace(VEGAS, **change)


def test_the_game_says_what_it_did_with_the_chips():
    game, events = dealt("8 8", dealer="A 7", then="3 10 9"), []
    game.on_event = events.append
    game.insure(ALICE)
    game.play(ALICE, Move.SPLIT)
    game.play(ALICE, Move.DOUBLE)
    game.stay(ALICE)
    game.bet(ALICE, 30 * CHIP)
    game.leave(ALICE)
    *stakes, settled, bet, taken_back = events
    assert [(stake.round, stake.amount / CHIP) for stake in stakes] == [(1, 50), (1, 100), (1, 100)]
    assert (settled.round, settled.stake / CHIP, settled.net / CHIP) == (1, 350, 150)
    assert (bet.round, bet.amount, taken_back.amount) == (2, 30 * CHIP, -30 * CHIP)
