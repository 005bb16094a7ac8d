"""The exact worth of a fresh shoe's first round, for one player who makes the best moves."""

from game.rules import CLASSIC, Rules
from game.strategy.odds import UPCARDS, openings
from game.strategy.positions import DECK


def edge(rules: Rules = CLASSIC) -> float:
    """Return the player's average net result per unit bet. The house's edge is its negative."""
    return sum(edge_part(rules, upcard) for upcard in UPCARDS)


def edge_part(rules: Rules, upcard: int) -> float:
    """Return one upcard's share of `edge`, for a caller with other work to do in between."""
    total = 0.0
    for position, chance, played, values in openings(rules, upcard):
        # A blackjack found by the peek takes the bet, or pushes with the player's own.
        lost = 0 if position.total == 21 else 1 - played
        total += chance * (played * max(values.values()) - lost)
    # Insurance adds nothing: a full shoe never has enough tens to make it worth taking.
    return total * DECK[upcard - 1] / sum(DECK)
