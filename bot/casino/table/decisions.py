"""A choice that a player made, kept so that it can be listed and reviewed."""

from dataclasses import dataclass, fields

from bot.store.habits import Habit
from game import Blackjack, Move, Rules
from game.cards.card import pack
from game.rules import Insurance
from game.stored import Data
from game.strategy.chart import costs, known_chart
from game.strategy.coach import TOO_CLOSE
from game.strategy.situation import Situation
from game.view import Position


@dataclass(frozen=True, slots=True)
class Decision:
    cards: str  # packed
    choice: str
    position: Position
    automatic: bool = False  # the clock, or leaving, decided
    by_the_book: bool | None = None  # None if it was not graded


def book_choice(position: Position, rules: Rules) -> str | None:
    """None while the chart is still being worked out, which must not hold up a move."""
    if not position.moves:
        return Insurance.DECLINE
    chart = known_chart(rules)
    return next(iter(costs(chart, position))) if chart else None


def note(
    game: Blackjack, user_id: int, choice: str, *, automatic: bool = False, hinted: bool = False
) -> Decision:
    """Describe a choice about to be made. Where Hint overruled the chart, obeying is no slip."""
    position, hand = game.position(user_id), game.player(user_id).hand
    book = book_choice(position, game.rules)
    excused = automatic or book is None or (hinted and choice != book)
    return Decision(
        pack(hand.cards), choice, position, automatic, None if excused else choice == book
    )


def habit(decision: Decision, rules: Rules, bet: int) -> Habit | None:
    """What a departure from the chart cost, if that is enough to matter."""
    chart = known_chart(rules) if decision.by_the_book is False else None
    cost_of = costs(chart, decision.position) if chart else {}
    if not cost_of or (cost := cost_of[Move(decision.choice)]) < TOO_CLOSE:
        return None
    key, better = Situation.of(decision.position).key, next(iter(cost_of))
    return Habit(key, str(decision.choice), better.value, 1, round(cost * bet))


def upgrade_from_1(decisions: list[Data]) -> None:
    for decision in decisions:
        decision["position"] = {each.name: decision.pop(each.name) for each in fields(Position)}
        decision["automatic"] = decision["by_the_book"] is None
