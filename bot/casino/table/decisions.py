"""A choice that a player made, kept so that it can be listed and reviewed."""

from dataclasses import dataclass, fields

from bot.store.habits import Habit
from game import Blackjack, Move, Rules
from game.cards.card import pack
from game.rules import Insurance
from game.stored import Data
from game.strategy.chart import costs, known_chart
from game.strategy.coach import TOO_CLOSE, advise
from game.strategy.situation import Situation
from game.view import Position

_INSURING = Situation("any", 0, upcard=1)  # one habit, whatever the cards


@dataclass(frozen=True, slots=True)
class Decision:
    cards: str  # packed
    choice: str
    position: Position
    automatic: bool = False  # the clock, or leaving, decided
    by_the_book: bool | None = None  # None if it was not graded


def book_choice(position: Position, rules: Rules) -> str | None:
    """Return the chart's choice, or None until it is worked out: a move must not wait for that."""
    if not position.moves:
        return Insurance.DECLINE
    chart = known_chart(rules)
    return next(iter(costs(chart, position))) if chart else None


def note(
    game: Blackjack, user_id: int, choice: str, *, automatic: bool = False, hinted: bool = False
) -> Decision:
    """Grade a choice about to be made. One that follows Hint against the chart is not graded."""
    position, hand = game.position(user_id), game.player(user_id).hand
    book = book_choice(position, game.rules)
    excused = automatic or book is None or (hinted and choice != book)
    return Decision(
        pack(hand.cards), choice, position, automatic, None if excused else choice == book
    )


def habit(decision: Decision, rules: Rules, bet: int) -> Habit | None:
    """Price a departure from the chart, if it costs enough to matter."""
    if decision.by_the_book is not False:
        return None
    position, choice = decision.position, decision.choice
    if not position.moves:
        values = advise(position, rules).values
        situation, cost = _INSURING, values[Insurance.DECLINE] - values[choice]
    elif chart := known_chart(rules):
        situation, cost = Situation.of(position), costs(chart, position)[Move(choice)]
    else:
        return None
    better = str(book_choice(position, rules))
    if cost < TOO_CLOSE:
        return None
    return Habit(situation.key, str(choice), better, 1, round(cost * bet))


def upgrade_from_1(decisions: list[Data]) -> None:
    """Rewrite decisions stored by release 1.0.0, which kept a position's fields loose."""
    for decision in decisions:
        decision["position"] = {each.name: decision.pop(each.name) for each in fields(Position)}
        decision["automatic"] = decision["by_the_book"] is None
