"""A whole game as JSON text, chips and all, for a program that must outlast its own run."""

import json
from dataclasses import dataclass
from typing import Any

from game import snapshot, stored
from game.blackjack import Blackjack
from game.cards.containers import CONTAINERS
from game.errors import SnapshotError


@dataclass
class SavedGame:
    game: stored.Data  # a snapshot, which has a version of its own
    money: list[Any]  # in seat order. Not `int`, which would round a damaged amount


_FORMAT = stored.Format(SavedGame)


def save_game(game: Blackjack) -> str:
    """Return a game as JSON, in any phase. It holds the shoe and the hole card, so it is secret."""
    if game.dealer.container_name not in CONTAINERS:
        raise TypeError("Only a game in ArrayCardContainer or ListCardContainer can be saved.")
    for player in game.players:
        if not all(isinstance(each, int) for each in (player.id, player.money, player.stake)):
            raise TypeError(f"To be saved, the id and money of player {player.id!r} must be ints.")
    saved = SavedGame(snapshot.dump(game), [player.money for player in game.players])
    return json.dumps(_FORMAT.dump(saved))


def restore_game(text: str | bytes) -> Blackjack:
    """Return the game that `save_game` wrote, in this release or an earlier one.

    Raises `SnapshotError` if the text is damaged, and `NewerStateError` if it is a later release's.
    """
    with stored.reading():
        saved = _FORMAT.load(json.loads(text))
        game = snapshot.load(saved.game)
        for player, money in zip(game.players, saved.money, strict=True):
            if type(money) is not int or money < 0:
                raise SnapshotError(f"It is damaged: player {player.id} has {money!r} for money.")
            player.money = money
    return game
