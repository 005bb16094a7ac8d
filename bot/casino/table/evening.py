"""What a table has to show for itself when it closes."""

from dataclasses import dataclass, field

from game.cards.hand import HandState
from game.events import Settled


@dataclass(slots=True)
class Evening:
    rounds: int = 0
    nets: dict[int, int] = field(default_factory=dict)
    best: tuple[int, HandState] | None = None  # the hand that won most, and whose it was
    ended_by: int | None = None
    returned: dict[int, int] = field(default_factory=dict)  # bets that were never dealt

    def add(self, results: list[Settled]) -> None:
        self.rounds += 1
        for result in results:
            self.nets[result.player_id] = self.nets.get(result.player_id, 0) + result.net
            for hand in result.hands:
                if hand.winnings > (self.best[1].winnings if self.best else 0):
                    self.best = result.player_id, hand

    def forget(self, user_id: int) -> None:
        if self.best and self.best[0] == user_id:
            self.best = None
        if self.ended_by == user_id:
            self.ended_by = None
