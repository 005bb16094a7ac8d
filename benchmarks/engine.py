"""Rounds a second on one core, one player hitting below 17, beside two other packages."""

import random
import statistics
import time

import blackjack21
import pyspiel
from blackjack21.table import GameState, shoe_reset_hook

from game import CLASSIC, ArrayCardContainer, ListCardContainer
from game.strategy.simulator import play_batch

ROUNDS, REPEATS = 20_000, 9


def with_blackjack21() -> None:
    deck = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=5)
    table = blackjack21.Table([("Alice", 1)], deck, on_round_reset=shoe_reset_hook(deck))
    for _ in range(ROUNDS):
        table.start_game()
        while table.state is GameState.PLAYERS_TURN:
            table.hit() if table.current_hand.total < 17 else table.stand()


def with_open_spiel() -> None:
    game, hit, stand = pyspiel.load_game("blackjack"), 0, 1
    for _ in range(ROUNDS):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(random.choice(state.legal_actions()))
            else:
                state.apply_action(hit if state.get_best_player_total(0) < 17 else stand)


def main() -> None:
    engines = {
        "Array": lambda: play_batch(CLASSIC, ArrayCardContainer, "dealer", "bench", ROUNDS),
        "List": lambda: play_batch(CLASSIC, ListCardContainer, "dealer", "bench", ROUNDS),
        "blackjack21": with_blackjack21,
        "open_spiel": with_open_spiel,
    }
    rates: dict[str, list[float]] = {name: [] for name in engines}
    for _ in range(REPEATS):  # interleaved, so that a noisy moment falls on all alike
        for name, play in engines.items():
            started = time.process_time()
            play()
            rates[name].append(ROUNDS / (time.process_time() - started))
    rate = {name: statistics.median(rates[name]) for name in engines}
    for name in engines:
        print(
            f"{name:<12}{rate[name]:>8,.0f} rounds/s  {rate[name] / rate['blackjack21']:.2f} x "
            f"blackjack21  {rate[name] / rate['open_spiel']:.2f} x open_spiel"
        )


if __name__ == "__main__":
    main()
