"""A game as versioned, JSON-ready data. It holds the secrets, so it is never shown."""

from game import stored
from game.blackjack import Blackjack, GameState

_FORMAT = stored.Format(GameState)


def dump(game: Blackjack) -> stored.Data:
    return _FORMAT.dump(game.state())


def load(data: stored.Data) -> Blackjack:
    """Rebuild a game. Every player has no money until the caller says otherwise."""
    with stored.reading():
        return Blackjack.from_state(_FORMAT.load(data))
