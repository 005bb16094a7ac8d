"""A choice that a player made, kept so that it can be listed and reviewed."""

from dataclasses import dataclass, fields

from game import Blackjack
from game.cards.card import pack
from game.stored import Data
from game.strategy.chart import basic_move, chart_for
from game.strategy.coach import DECLINE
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
    book: str = DECLINE
    if position.moves:
        book = basic_move(chart_for(game.rules), hand, position.upcard, lambda: position.moves)
    return Decision(
        pack(hand.cards), choice, position, automatic, None if automatic else choice == book
    )


def upgrade_from_1(decisions: list[Data]) -> None:
    for decision in decisions:
        decision["position"] = {each.name: decision.pop(each.name) for each in fields(Position)}
        decision["automatic"] = decision["by_the_book"] is None
