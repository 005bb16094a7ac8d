"""Giving chips where hundredths are meant is the first mistake that a programmer makes."""

import pytest

from game import CHIP, BetError, Blackjack, Rules
from game.errors import RulesError


def bet(money, amount, **rules):
    game = Blackjack(Rules(**rules))
    with pytest.raises(BetError) as refused:
        game.join(1, money)
        game.bet(1, amount)
    return str(refused.value), " ".join(getattr(refused.value, "__notes__", []))


@pytest.mark.parametrize("amount", [25, 2.5])
def test_a_bet_in_chips_is_told_so(amount):
    assert "hundredths, so multiply chips by CHIP" in bet(1000 * CHIP, amount)[0]


def test_a_limit_in_chips_is_told_so():
    with pytest.raises(RulesError, match="hundredths"):
        Rules(min_bet=5)


@pytest.mark.parametrize(
    ("money", "amount", "least", "note"),
    [
        (50, CHIP, CHIP, "money of 50 is 0.5 in chips"),
        (1000, 50 * CHIP, CHIP, "money of 1000 is 10 in chips"),
        (1000 * CHIP, 100, 5 * CHIP, "the bet of 100 is 1 in chips"),
    ],
)
def test_a_refusal_that_a_player_could_also_meet_says_so_in_a_note(money, amount, least, note):
    message, notes = bet(money, amount, min_bet=least)
    assert ("CHIP" in message, note in notes) == (False, True)


def test_a_refusal_that_no_unit_explains_has_no_note():
    assert bet(1000 * CHIP, 200 * CHIP, max_bet=100 * CHIP)[1] == ""
