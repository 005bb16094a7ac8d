from dataclasses import replace
from functools import partial

import pytest

from game import VEGAS, IllegalMoveError, Move, Phase
from tests.support import cards as stacking
from tests.support.cards import ALICE, BOB, CAROL, chips

dealt = partial(stacking.dealt, rules=replace(VEGAS, together=True))


def test_cards_come_in_the_order_of_the_moves():
    game = dealt("10 2", "10 3", dealer="10 7", then="5 6")
    game.hit(BOB)
    game.hit(ALICE)
    assert [player.hand.total for player in game.players] == [18, 18]


def test_the_dealer_waits_for_the_slowest_and_nobody_plays_twice():
    game = dealt("10 9", "A K", "8 8", dealer="10 7", then="10 10")
    assert [player.id for player in game.to_act] == [ALICE, CAROL]
    game.play(CAROL, Move.SPLIT)
    game.stay(ALICE)
    with pytest.raises(IllegalMoveError):
        game.hit(ALICE)
    game.stay(CAROL)
    assert game.phase is Phase.PLAYING
    game.leave(CAROL)
    assert [chips(game, seat) for seat in (ALICE, BOB, CAROL)] == [1100, 1150, 1200]


def test_the_view_offers_any_move_that_someone_can_make():
    view = dealt("10 9", "8 8", dealer="10 7").view()
    assert Move.SPLIT in view.legal_moves
    assert [seat.hands[0].to_act for seat in view.seats] == [True, True]
