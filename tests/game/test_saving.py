import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from game import (
    CHIP,
    CLASSIC,
    EUROPEAN,
    VEGAS,
    ArrayCardContainer,
    Blackjack,
    ListCardContainer,
    NewerStateError,
    Phase,
    SnapshotError,
    restore_game,
    save_game,
)
from tests.support.cards import ALICE, BOB, chips

SAVED = (Path(__file__).parents[1] / "fixtures/saved-game-1.json").read_text()


def act(game, luck):
    """Take one step of a game at which people come and go."""
    seat = luck.randint(1, 3)
    if luck.random() < 0.05 and game.is_seated(seat):
        game.leave(seat)
    elif game.phase is Phase.INSURANCE:
        game.insure(next(p.id for p in game.players if p.insurance is None), luck.random() < 0.5)
    elif game.phase is Phase.PLAYING:
        player = luck.choice(game.to_act)
        game.play(player.id, luck.choice(game.legal_moves(player.id)))
    elif not game.is_seated(seat):
        game.join(seat, 1000 * CHIP)
    elif game.player(seat).at_risk:
        game.deal()
    else:
        game.bet(seat, luck.randint(1, 9) * CHIP, lucky_word="trèfle")


@pytest.mark.parametrize("rules", [CLASSIC, VEGAS, EUROPEAN, replace(VEGAS, together=True)])
def test_a_game_restored_at_every_step_goes_as_one_that_never_stopped(rules):
    kept, restored = (Blackjack(replace(rules, decks=1), ListCardContainer, seed=3) for _ in "12")
    for step in range(500):
        for game in (kept, restored):
            act(game, random.Random(step))
        restored = restore_game(save_game(restored))
        assert (restored.view(), restored.results()) == (kept.view(), kept.results())
        assert [p.money for p in restored.players] == [p.money for p in kept.players]
    assert restored.dealer.shuffles > 3


def test_the_first_format_opens_in_mid_round():
    game = restore_game(SAVED)
    assert (chips(game, ALICE), chips(game, BOB), game.turn.id) == (800, 450, ALICE)
    while game.turn:
        game.stay(game.turn.id)
    assert (chips(game, ALICE), chips(game, BOB)) == (1000, 550)


@pytest.mark.parametrize(
    "damaged",
    [
        "",
        "[]",
        SAVED[:-40],
        *(json.dumps(json.loads(SAVED) | {"money": bad}) for bad in ([1], [1, 0.5], [1, -1], None)),
    ],
    ids=range(7),
)
def test_damage_is_refused(damaged):
    with pytest.raises(SnapshotError, match="damaged"):
        restore_game(damaged)


def test_a_later_releases_game_is_not_half_read():
    with pytest.raises(NewerStateError):
        restore_game(json.dumps(json.loads(SAVED) | {"version": 2}))


def test_what_would_not_come_back_the_same_is_not_saved():
    named = Blackjack()
    named.join("7", 1000 * CHIP)
    for game in (named, Blackjack(container=type("Mine", (ArrayCardContainer,), {}))):
        with pytest.raises(TypeError, match="saved"):
            save_game(game)
