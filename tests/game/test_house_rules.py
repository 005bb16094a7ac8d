from dataclasses import replace
from itertools import product

import pytest

from game import CHIP, CLASSIC, EUROPEAN, VEGAS, Blackjack, IllegalMoveError, Move, Phase, snapshot
from game.errors import NewerStateError, RulesError
from game.explain import in_plain_words, meaning, summary
from game.house_rules import HOUSE_RULES, varied
from tests.support.cards import ALICE, BOB, chips, dealt

NO_HOLE_CARD = replace(VEGAS, hole_card=False)


@pytest.mark.parametrize(("pays", "won"), [("3:2", 1050), ("6:5", 840), ("1:1", 700)])
def test_a_blackjack_is_paid_to_the_hundredth(pays, won):
    game = dealt("A K", dealer="9 7", bet=7, rules=replace(VEGAS, blackjack_pays=pays))
    assert game.player(ALICE).net == won


def test_no_surrender_blames_the_table_and_not_vegas():
    game = dealt("10 6", dealer="10 7", rules=replace(VEGAS, surrender=False))
    with pytest.raises(IllegalMoveError, match="This table has no surrender"):
        game.play(ALICE, Move.SURRENDER)


def test_no_double_after_a_split():
    game = dealt("4 4", dealer="6 10", then="7 6", rules=replace(VEGAS, double_after_split=False))
    assert Move.DOUBLE in game.legal_moves(ALICE)
    game.play(ALICE, Move.SPLIT)
    with pytest.raises(IllegalMoveError, match="can't double after a split"):
        game.play(ALICE, Move.DOUBLE)


@pytest.mark.parametrize(
    ("limit", "allowed"),
    [("9-11", ["5 4", "5 5", "9 2"]), ("10-11", ["5 5", "9 2"])],
)
def test_a_limit_on_doubling_leaves_out_soft_hands_too(limit, allowed):
    for hand in ["5 3", "5 4", "5 5", "9 2", "10 2", "A 8", "A 9"]:
        game = dealt(hand, dealer="6 10", rules=replace(VEGAS, double_on=limit))
        assert (Move.DOUBLE in game.legal_moves(ALICE)) == (hand in allowed), hand
    with pytest.raises(IllegalMoveError, match=f"only on a total of {limit[:-3]} to 11"):
        game.play(ALICE, Move.DOUBLE)


@pytest.mark.parametrize("most", [2, 3, 4])
def test_splitting_stops_at_the_most_hands(most):
    game = dealt("8 8", dealer="6 10", then="8 8 8 8 8 8", rules=replace(VEGAS, max_hands=most))
    while Move.SPLIT in game.legal_moves(ALICE):
        game.play(ALICE, Move.SPLIT)
    assert len(game.player(ALICE).hands) == most


def test_both_split_hands_draw_before_the_first_is_played():
    game = dealt("4 4", dealer="6 10", then="7 6 5", rules=VEGAS)
    game.play(ALICE, Move.SPLIT)
    game.play(ALICE, Move.DOUBLE)
    assert [str(hand) for hand in game.player(ALICE).hands] == ["4♠ 7♠ 5♠", "4♠ 6♠"]


def test_with_no_hole_card_the_dealers_second_card_comes_last():
    game = dealt("10 2", "10 3", dealer="6", then="7 5 10 2", rules=EUROPEAN)
    assert (str(game.dealer.hand), game.view().face_down) == ("6♠", False)
    for seat in ALICE, BOB:
        game.hit(seat)
        game.stay(seat)
    assert (str(game.dealer.hand), chips(game), chips(game, BOB)) == ("6♠ 10♠ 2♠", 1100, 1000)


def test_a_hole_card_is_face_down_until_the_round_ends():
    game = dealt("10 8", dealer="10 7", rules=VEGAS)
    assert game.view().face_down
    game.stay(ALICE)
    assert not game.view().face_down


def test_a_late_blackjack_takes_doubles_and_splits_and_beats_21():
    game = dealt("8 8", dealer="10", then="3 10 K A", rules=EUROPEAN)
    for move in Move.SPLIT, Move.DOUBLE, Move.STAY:
        game.play(ALICE, move)
    assert (game.player(ALICE).hands[0].total, chips(game)) == (21, 700)


@pytest.mark.parametrize(("second", "bankroll"), [("A", 1000), ("5", 1150)])
def test_a_blackjack_waits_for_the_dealers_second_card_and_no_other(second, bankroll):
    game = dealt("A K", dealer="10", then=second, rules=EUROPEAN)
    assert (len(game.dealer.hand.cards), chips(game)) == (2, bankroll)


@pytest.mark.parametrize(("second", "won", "bankroll"), [("K", 100, 1000), ("5", -50, 850)])
def test_insurance_waits_for_the_second_card_even_after_a_bust(second, won, bankroll):
    game = dealt("10 6", dealer="A", then=f"10 {second}", rules=EUROPEAN)
    game.insure(ALICE)
    assert (game.phase, game.view().seats[0].insurance_won) == (Phase.PLAYING, 0)
    game.hit(ALICE)
    assert (game.view().seats[0].insurance_won, chips(game)) == (won * CHIP, bankroll)


@pytest.mark.parametrize(("second", "bankroll"), [("A", 900), ("5", 950)])
def test_surrender_is_still_late_so_a_blackjack_takes_the_whole_bet(second, bankroll):
    game = dealt("10 6", dealer="10", then=second, rules=NO_HOLE_CARD)
    game.play(ALICE, Move.SURRENDER)
    assert chips(game) == bankroll
    assert "blackjack" in str(meaning(Move.SURRENDER, NO_HOLE_CARD))
    assert "blackjack" not in str(meaning(Move.SURRENDER, VEGAS))


def test_a_round_with_one_dealer_card_is_stored_and_played_on():
    rules = replace(EUROPEAN, blackjack_pays="6:5")
    game = snapshot.load(snapshot.dump(dealt("10 9", dealer="10", then="8", rules=rules)))
    game.stay(ALICE)
    assert (game.rules, game.player(ALICE).net) == (rules, 100 * CHIP)


def test_rules_left_as_they_were_store_nothing_new():
    stored = snapshot.dump(Blackjack(VEGAS))["rules"]
    assert not {"blackjack_pays", "hole_card", "double_on", "double_after_split"} & set(stored)


def test_a_rule_that_the_preset_has_no_use_for_is_passed_over():
    chosen = {"blackjack_pays": "6:5", "max_hands": 2, "double_on": "9-11", "surrender": True}
    assert varied(CLASSIC, chosen) == CLASSIC
    assert varied(VEGAS, chosen) == replace(VEGAS, **chosen)


def test_a_stored_choice_that_is_unknown_is_a_later_releases():
    with pytest.raises(NewerStateError):
        varied(VEGAS, {"blackjack_pays": "7:5"})


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"blackjack_pays": "6:5"}, "no blackjack to pay 6:5"),
        ({"blackjack_pays": 1.2}, "'3:2', '6:5', '1:1', not 1.2"),
        ({"double_on": "8-11"}, "'any', '9-11', '10-11'"),
    ],
)
def test_rules_that_cannot_be_played_say_why(change, why):
    with pytest.raises(RulesError, match=why):
        replace(CLASSIC, **change)


@pytest.mark.parametrize("preset", [CLASSIC, VEGAS, EUROPEAN], ids=lambda rules: rules.name)
def test_the_words_are_true_under_every_combination(preset):
    for choices in product(*(rule.choices for rule in HOUSE_RULES)):
        chosen = {rule.field: each.value for rule, each in zip(HOUSE_RULES, choices, strict=True)}
        rules = varied(preset, chosen)
        casino, text = rules.blackjacks, " ".join(map(str, in_plain_words(rules)))
        labels = set(map(str, summary(rules)))
        claims = {
            f"blackjack and pays {chosen['blackjack_pays']}": casino,
            "checks for a blackjack": casino and rules.hole_card,
            "second card only after": not rules.hole_card,
            "takes doubles": casino and not rules.hole_card,
            "whole of a surrendered bet": rules.surrender and not rules.hole_card,
            "Surrender:": rules.surrender,
            "any first two cards": casino and rules.double_on == "any",
            "total 9 to 11": rules.double_on == "9-11",
            "total 10 to 11": rules.double_on == "10-11",
            "from a split can't double": not rules.double_after_split,
            f"up to {chosen['max_hands']} hands": casino,
        }
        assert {claim: claim in text for claim in claims} == claims, rules
        claims = {
            f"blackjack pays {chosen['blackjack_pays']}": casino,
            "no hole card": not rules.hole_card,
            "no surrender": casino and not rules.surrender,
            "no double after a split": not rules.double_after_split,
            "double on 9 to 11": rules.double_on == "9-11",
            "split to 3 hands": rules.max_hands == 3,
        }
        assert {claim: claim in labels for claim in claims} == claims, rules
