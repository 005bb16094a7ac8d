"""Random play at every kind of table, with each state held to the limits on buttons."""

import random
from dataclasses import replace

import pytest

from bot.casino.economy.refills import Refill
from bot.casino.place import Place, Venue
from bot.casino.settings import Options
from bot.casino.table import absence, clock
from bot.casino.table.guest import Bet
from bot.casino.table.modes.heat import Heat
from bot.casino.table.modes.mode import Mode, Moment
from bot.casino.table.modes.solo import Solo
from bot.casino.table.modes.tournament import Tournament
from bot.casino.table.scene import Scene
from bot.casino.table.table import Table
from bot.render.buttons import table_rows
from bot.text.language import ENGLISH
from game import CHIP, Blackjack, Move, Phase
from game.rules import PRESETS

MOVES = {*Move, "insure", "decline"}
STAKES = {"chips", "same", "deal", "solo-again", "again"}
KINDS = {
    "bankroll": (Mode, Venue.CHANNEL, 4),
    "tournament": (lambda: Tournament(6), Venue.CHANNEL, 4),
    "heat": (lambda: Heat(6, dict.fromkeys([1, 2, 3, 4]), True, event_id=1), Venue.CHANNEL, 4),
    "solo": (Solo, Venue.PRIVATE_ANSWER, 1),
    "public solo": (Solo, Venue.PUBLIC_ANSWER, 1),
}


def scenes(kind, rules, whim):
    mode, venue, seats = KINDS[kind]
    game = Blackjack(replace(rules, seats=seats if seats == 1 else 5), seed=whim.randbytes(32))
    options = Options(1000 * CHIP, 20, 30, 600, hints=whim.random() < 0.8, pictures=True)
    table, money = Table(game, options, 1, Place(1, 1).bank, mode(), venue), {}
    for user_id in range(1, seats + 1):
        table.seat(user_id, "Name", "handle", options.money)
    players = list(game.players)
    while not table.closed:
        if not game.seated or game.rounds_dealt > 8:
            table.end()
        step(table, whim)
        table.carry_on()
        money |= {player.id: player.money for player in players}
        broke = [each.player_id for each in table.last_round if money[each.player_id] < CHIP]
        refills = dict.fromkeys(broke, Refill(CHIP, whim.choice([None, 1]), 1))
        scene = Scene.of(table, Moment(1, "soon", money, refills))
        if table.last_round and len(scene.game.dealer.cards) > 2:
            yield scene.before_the_draws()
        yield scene


def step(table, whim):
    game = table.game
    if table.mode.has_a_clock and table.waiting_for[0] != "idle" and whim.random() < 0.05:
        clock.wind(table, 0)
        absence.time_out(table)
    elif game.phase is Phase.INSURANCE:
        table.insure(whim.choice(list(table.questions)), whim.random() < 0.5)
    elif game.phase is Phase.PLAYING:
        user_id = whim.choice(list(table.questions))
        table.play(user_id, whim.choice(game.legal_moves(user_id)))
    elif table.yet_to_bet:
        player = game.player(whim.choice(table.yet_to_bet))
        chips = player.money // CHIP if whim.random() < 0.1 else min(10, player.money // CHIP)
        table.bet(player.id, Bet(chips * CHIP, "1"))
    elif table.can_deal:
        table.deal()


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("kind", KINDS)
def test_at_most_eight_buttons_with_the_moves_above_and_the_stakes_below(kind, preset, together):
    whim, seen = random.Random(1), set()
    for _ in range(25):
        for scene in scenes(kind, replace(PRESETS[preset], together=together), whim):
            rows = table_rows(ENGLISH, 1, scene)
            buttons = [each for row in rows for each in row]
            assert len(rows) <= 2 and len(buttons) <= 8 and all(len(row) <= 5 for row in rows)
            assert sum(not each.enabled for each in buttons) <= 3
            assert len({(each.action, each.numbers) for each in buttons}) == len(buttons)
            assert not any(each.action in MOVES for row in rows[-1:] for each in row)
            assert not any(each.action in STAKES for row in rows[:-1] for each in row)
            lit = {each.action for each in buttons if each.enabled}
            assert set(scene.game.legal_moves) <= lit
            seen |= lit
    assert {"hit", "stay", "result"} <= seen and seen & STAKES
    assert preset == "Classic" or {"double", "split", "insure"} <= seen
