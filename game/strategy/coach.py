"""Advice on one decision, from the public view alone."""

from dataclasses import dataclass

from game.rules import Insurance, Rules
from game.strategy.odds import move_values
from game.strategy.positions import imagine, to_come
from game.view import Position

__all__ = ["TOO_CLOSE", "Advice", "advise", "imagine"]

TOO_CLOSE = 0.005  # of the bet: a smaller difference between two moves is not worth learning


@dataclass(frozen=True, slots=True)
class Advice:
    values: dict[str, float]  # average net result per unit bet, the best choice first

    @property
    def best(self) -> str:
        return next(iter(self.values))

    def cost(self, choice: str) -> float:
        """How much less than the best this choice is worth, on average, per unit bet."""
        return self.values[self.best] - self.values[choice]


def advise(position: Position, rules: Rules) -> Advice:
    """Value every choice in a position from `Blackjack.position` or `imagine`."""
    values: dict[str, float] = {}
    if position.moves:
        values.update(move_values(position, rules).items())
    else:
        cards = to_come(position)
        values = {Insurance.DECLINE: 0.0, Insurance.TAKE: (3 * cards[-1] / sum(cards) - 1) / 2}
    return Advice(dict(sorted(values.items(), key=lambda item: -item[1])))
