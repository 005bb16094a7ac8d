"""Who is still in a tournament, when it ends and how it is ranked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from game import Blackjack

USUAL_ROUNDS = 10


class Standing(NamedTuple):
    place: int
    user_id: int
    money: int
    out_in_round: int | None


@dataclass(slots=True)
class Tournament:
    rounds: int
    # Fixed at the first deal. Each maps to the round in which they dropped out.
    entrants: dict[int, int | None] = field(default_factory=dict)
    contested: bool = False  # kept apart because an entrant may ask to be forgotten

    def begin(self, user_ids: list[int]) -> None:
        self.entrants, self.contested = dict.fromkeys(user_ids), len(user_ids) > 1

    @property
    def still_in(self) -> list[int]:
        return [user_id for user_id, out in self.entrants.items() if out is None]

    def note_dropouts(self, game: Blackjack) -> None:
        for user_id in self.still_in:
            if not game.is_seated(user_id):
                self.entrants[user_id] = game.rounds_dealt

    def is_over(self, game: Blackjack) -> bool:
        if not game.rounds_dealt or game.phase.in_round:
            return False
        enough = 2 if self.contested else 1
        return len(self.still_in) < enough or game.rounds_dealt >= self.rounds

    def standings(self, money: Mapping[int, int]) -> tuple[Standing, ...]:
        """Rank by how long each lasted, then by chips, so that quitting ahead cannot win."""
        scores = {
            user_id: (self.rounds + 1 if out is None else out, money[user_id])
            for user_id, out in self.entrants.items()
        }
        ranked = sorted(scores.values(), reverse=True)
        return tuple(
            sorted(
                Standing(ranked.index(score) + 1, user_id, money[user_id], self.entrants[user_id])
                for user_id, score in scores.items()
            )
        )
