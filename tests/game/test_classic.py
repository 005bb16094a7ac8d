from collections import Counter
from dataclasses import replace

import pytest

from game import (
    CHIP,
    CLASSIC,
    ArrayCardContainer,
    BetError,
    Blackjack,
    Dealer,
    Deck,
    IllegalMoveError,
    ListCardContainer,
    Move,
    Phase,
    Player,
    SeatError,
)
from game.money import MAX_MONEY
from tests.support.cards import ALICE, BOB, cards, chips, dealt


@pytest.mark.parametrize(
    ("hand", "hits", "dealer", "then", "bankroll"),
    [
        ("A A", 2, "10 7", "A 6", 1100),
        ("10 8", 0, "10 8", "", 1000),
        ("7 7", 1, "10 5", "7 6", 1000),
        ("10 7", 0, "10 8", "", 900),
        ("10 2", 0, "10 6", "K", 1100),
        ("A K", 0, "10 9", "", 1100),
        ("A K", 0, "10 5", "6", 1000),
        ("7 7", 1, "A K", "7", 1000),
    ],
)
def test_showdown(hand, hits, dealer, then, bankroll):
    game = dealt(hand, dealer=dealer, then=then)
    for _ in range(hits):
        game.hit(ALICE)
    game.stay(ALICE)
    assert chips(game) == bankroll


def test_two_aces_and_a_ten_are_a_hard_twelve():
    game = dealt("A A", dealer="10 7", then="10")
    game.hit(ALICE)
    hand = game.player(ALICE).hand
    assert (hand.total, hand.is_soft, game.turn.id) == (12, False, ALICE)


@pytest.mark.parametrize("dealer", ["A 6", "A 7", "A 8", "A 9", "10 7"])
def test_the_dealer_stays_from_17_soft_or_hard(dealer):
    game = dealt("10 8", dealer=dealer)
    game.stay(ALICE)
    assert game.dealer.hand.cards == cards(dealer)


def test_the_dealers_cards_are_shown_in_the_order_drawn():
    game = dealt("10 8", dealer="10 4", then="6")
    game.stay(ALICE)
    assert list(game.view().dealer.cards) == cards("10 4 6")


def test_a_bust_loses_though_the_dealer_plays_on_and_busts():
    game = dealt("10 6", dealer="10 6", then="K Q")
    game.hit(ALICE)
    assert (game.dealer.hand.total, chips(game)) == (26, 900)


def test_a_player_may_hit_21():
    game = dealt("A K", dealer="10 7", then="5")
    assert game.legal_moves(ALICE) == (Move.STAY, Move.HIT)
    game.hit(ALICE)
    assert game.player(ALICE).hand.total == 16


def test_seats_play_in_order():
    game = dealt("10 8", "5 6", dealer="10 7")
    with pytest.raises(IllegalMoveError, match="turn"):
        game.hit(BOB)
    with pytest.raises(IllegalMoveError, match="no double"):
        game.play(ALICE, Move.DOUBLE)
    game.stay(ALICE)
    assert game.turn.id == BOB


def test_a_fresh_shoe_has_each_card_once_for_each_deck():
    assert Counter(Blackjack().dealer.shoe) == dict.fromkeys(Deck(), 5)


def test_the_dealer_is_a_player_with_a_hit_limit():
    assert issubclass(Dealer, Player)
    assert Blackjack().dealer.hit_limit == 17


@pytest.mark.parametrize("amount", [0, -CHIP, 1001 * CHIP, CHIP + 1])
def test_a_bad_bet_changes_nothing(amount):
    game = Blackjack()
    game.join(ALICE, 1000 * CHIP)
    game.bet(ALICE, 10 * CHIP)
    with pytest.raises(BetError):
        game.bet(ALICE, amount)
    assert (chips(game), game.player(ALICE).bet) == (990, 10 * CHIP)


def test_a_full_table_refuses_a_newcomer():
    game = dealt("10 8", dealer="10 7", rules=replace(CLASSIC, seats=1))
    with pytest.raises(SeatError, match="taken"):
        game.join(BOB, CHIP)


def test_a_broke_player_leaves():
    game = dealt("10 6", dealer="10 7", bet=1000)
    game.stay(ALICE)
    assert game.seated == []


def test_leaving_plays_the_hand_as_a_stay():
    game = dealt("10 9", "10 6", dealer="10 8")
    game.leave(BOB)
    game.stay(ALICE)
    assert (game.phase, chips(game, BOB)) == (Phase.FINISHED, 900)


def test_winnings_stop_at_the_largest_bankroll_and_other_seats_are_paid():
    game = dealt("10 9", "10 9", dealer="10 8")
    game.player(ALICE).money = MAX_MONEY - 140 * CHIP
    game.stay(ALICE)
    game.stay(BOB)
    assert (game.player(ALICE).money, game.player(ALICE).withheld) == (MAX_MONEY, 60 * CHIP)
    assert chips(game, BOB) == 1100


def rounds_of(game, count):
    game.join(ALICE, 1000 * CHIP)
    for _ in range(count):
        game.bet(ALICE, CHIP)
        game.deal()
        game.stay(ALICE)
        yield game.view()


def test_both_containers_deal_the_same_game_from_the_same_seed():
    array, linked, other = (
        list(rounds_of(Blackjack(CLASSIC, container, seed=bytes([fill]) * 32), 100))
        for container, fill in [
            (ArrayCardContainer, 1),
            (ListCardContainer, 1),
            (ListCardContainer, 2),
        ]
    )
    assert array == linked != other
    assert array[-1].shuffles > 2


def test_a_rule_can_shuffle_before_every_round():
    views = list(rounds_of(Blackjack(replace(CLASSIC, shuffle_every_round=True)), 5))
    assert [view.shuffles for view in views] == [1, 2, 3, 4, 5]
    assert len({view.commitment for view in views}) == 5
