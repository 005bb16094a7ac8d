"""A choice that a player made, kept so that it can be listed and reviewed."""

from dataclasses import dataclass, fields

from game import Blackjack
from game.cards.card import pack
from game.rules import Insurance
from game.stored import Data
from game.strategy.chart import basic_move, known_chart
from game.view import Position


@dataclass(frozen=True, slots=True)
class Decision:
    cards: str  # packed
    choice: str
    position: Position
    automatic: bool = False  # the clock, or leaving, decided
    by_the_book: bool | None = None  # None if it was not graded


def note(game: Blackjack, user_id: int, choice: str, *, automatic: bool = False) -> Decision:
    """Describe a choice about to be made."""
    position, hand = game.position(user_id), game.player(user_id).hand
    book: str | None = None if position.moves else Insurance.DECLINE
    # A chart that is still being worked out must not hold up the move.
    if position.moves and (chart := known_chart(game.rules)):
        book = basic_move(chart, hand, position.upcard, lambda: position.moves)
    graded = None if automatic or book is None else choice == book
    return Decision(pack(hand.cards), choice, position, automatic, graded)


def upgrade_from_1(decisions: list[Data]) -> None:
    for decision in decisions:
        decision["position"] = {each.name: decision.pop(each.name) for each in fields(Position)}
        decision["automatic"] = decision["by_the_book"] is None
