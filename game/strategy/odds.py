"""What each move is worth, per unit bet, with best play afterwards.

This is the only way in to the modules that use NumPy. It imports them on first use, so that a
process that does no sums, as the bot's main one, is spared their memory.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, NamedTuple

from game.errors import PositionError
from game.rules import Move, Rules
from game.strategy.positions import DECK, imagine, to_come
from game.view import Position

if TYPE_CHECKING:
    from game.strategy.hand_tree import HandTree, Odds

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)


class Opening(NamedTuple):
    """Two cards from a full shoe."""

    position: Position
    chance: float  # of these two cards, given the upcard
    played: float  # the chance that no peek ends the round
    values: dict[Move, float]


def move_values(position: Position, rules: Rules) -> dict[Move, float]:
    """Value each legal move, given that any peek found no blackjack."""
    from game.strategy.hand_tree import HandTree, Odds

    odds = Odds(rules, position.upcard, position.discards if any(position.discards) else DECK)
    if odds.played(to_come(position)) == 0:
        raise PositionError("Every unseen card gives the dealer a blackjack, so nobody would play.")
    return _values(odds, position, HandTree(odds, position.hand, to_come(position)), 0)


def openings(rules: Rules, upcard: int) -> Iterator[Opening]:
    """Value every first two cards against one upcard. They share one tree."""
    from game.strategy.hand_tree import HandTree, Odds, place_of

    odds = Odds(rules, upcard)
    shoe = tuple(count * rules.decks - (value == upcard) for value, count in enumerate(DECK, 1))
    tree, deals = HandTree(odds, (), shoe), sum(shoe) * (sum(shoe) - 1)
    for low, high in combinations_with_replacement(range(1, 11), 2):
        ways = shoe[low - 1] * (shoe[high - 1] - 1 if low == high else 2 * shoe[high - 1])
        position = imagine(rules, (low, high), upcard)
        values = _values(odds, position, tree, place_of((low, high)))
        yield Opening(position, ways / deals, odds.played(position.unseen), values)


def _values(odds: "Odds", position: Position, tree: "HandTree", place: int) -> dict[Move, float]:
    from game.strategy.splits import split_value

    rules, unseen = odds.rules, to_come(position)
    natural = rules.blackjacks and position.hands_held == 1 and sorted(position.hand) == [1, 10]
    played = odds.played(unseen)
    blackjack = 0 if rules.hole_card else odds.blackjack(unseen)  # that may still come

    def value(move: Move) -> float:
        if move is Move.SURRENDER:
            return -(1 + blackjack) / 2
        if move is Move.SPLIT:
            return split_value(odds, position.hand[0], unseen, position.hands_held) / played
        if move is Move.STAY and natural:
            return float(rules.blackjack_pays.ratio) * (1 - blackjack)
        worth = {Move.STAY: tree.stay, Move.HIT: tree.hit, Move.DOUBLE: tree.double}[move]
        return float(worth[place]) / played

    return {move: value(move) for move in position.moves}
