"""A choice that a player made, kept so that it can be listed and reviewed."""

from dataclasses import dataclass, fields
from typing import Any

from game import Blackjack, Move
from game.cards.card import pack
from game.strategy.chart import basic_move, chart_for
from game.strategy.coach import DECLINE
from game.view import Position

_POSITION = [field.name for field in fields(Position)]


@dataclass(frozen=True, slots=True)
class Decision:
    cards: str  # packed
    choice: str
    by_the_book: bool | None  # None when the clock, or leaving, decided
    position: Position


def note(game: Blackjack, user_id: int, choice: str, *, automatic: bool = False) -> dict[str, Any]:
    """Describe a choice about to be made, as JSON. Most notes are never read again."""
    position, hand = game.position(user_id), game.player(user_id).hand
    book: str = DECLINE
    if position.moves:
        book = basic_move(chart_for(game.rules), hand, position.upcard, lambda: position.moves)
    return {
        "cards": pack(hand.cards),
        "choice": choice,
        "by_the_book": None if automatic else choice == book,
    } | {name: getattr(position, name) for name in _POSITION}


def read(data: dict[str, Any]) -> Decision:
    position = Position(
        hand=tuple(data["hand"]),
        upcard=data["upcard"],
        unseen=tuple(data["unseen"]),
        discards=tuple(data["discards"]),
        moves=tuple(map(Move, data["moves"])),
        hands_held=data["hands_held"],
    )
    return Decision(data["cards"], data["choice"], data["by_the_book"], position)
