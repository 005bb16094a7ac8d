"""A game as versioned, JSON-ready data. It holds the secrets, so it is never shown."""

from dataclasses import dataclass

from game import stored
from game.blackjack import Blackjack
from game.dealer import Dealer, DealerState
from game.errors import SnapshotError
from game.player import Player, PlayerState
from game.view import Phase


@dataclass(kw_only=True)
class GameState(DealerState):
    players: list[PlayerState]
    phase: Phase
    rounds_dealt: int = 0
    decision: int = 0
    turn: int | None = None


_FORMAT = stored.Format(GameState)


def dump(game: Blackjack) -> stored.Data:
    state = GameState(
        **vars(game.dealer.house_state()),
        players=[player.state() for player in game.players],
        phase=game.phase,
        rounds_dealt=game.rounds_dealt,
        decision=game.decision,
        turn=game.turn.id if game.turn else None,
    )
    return _FORMAT.dump(state)


def load(data: stored.Data) -> Blackjack:
    """Rebuild a game. Every player has no money until the caller says otherwise."""
    with stored.reading():
        state = _FORMAT.load(data)
        players = {each.id: Player.from_state(each) for each in state.players}
        game = Blackjack.from_state(Dealer.from_house_state(state), list(players.values()))
        game.phase, game.rounds_dealt = state.phase, state.rounds_dealt
        game.decision = state.decision
        game.turn = None if state.turn is None else players[state.turn]
    _check_phase(game)
    return game


def _check_phase(game: Blackjack) -> None:
    least = 1 if game.phase.in_round and not game.rules.hole_card else 2
    dealt = len(game.dealer.hand.cards) >= least and any(player.hands for player in game.players)
    playing = game.phase is Phase.PLAYING
    if dealt == (game.phase is Phase.BETTING) or bool(game.turn) != playing:
        raise SnapshotError("It is damaged: its phase does not fit its cards.")
