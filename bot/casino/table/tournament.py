"""Who is still in a tournament, when it ends and how it is ranked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.casino.table.guest import Guest, Notice
from game import Blackjack
from game.words import Phrase, phrase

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
    event_id: int = 0  # an event seats its entrants, and needs one winner

    def begin(self, user_ids: list[int]) -> None:
        self.entrants, self.contested = dict.fromkeys(user_ids), len(user_ids) > 1

    @property
    def still_in(self) -> list[int]:
        return [user_id for user_id, out in self.entrants.items() if out is None]

    def note_dropouts(self, game: Blackjack) -> None:
        for user_id in self.still_in:
            if not game.is_seated(user_id):
                self.entrants[user_id] = game.rounds_dealt or 1

    def why_not_in(self, user_id: int, notice: Notice | None) -> Phrase | None:
        """Say why someone has no part in a tournament that has begun, if they have none."""
        if user_id not in self.entrants:
            return phrase("This tournament has begun, so its seats are closed.")
        if (out := self.entrants[user_id]) is None:
            return None
        if notice is Notice.REMOVED:
            return phrase("You're out: a manager removed you from this tournament.")
        if notice is Notice.BROKE:
            return phrase(
                "You're out: your tournament chips ran out in round {number}.", number=out
            )
        return phrase("You're out: you forfeited this tournament in round {number}.", number=out)

    def is_over(self, game: Blackjack) -> bool:
        if not (game.rounds_dealt or self.event_id) or game.phase.in_round:
            return False
        enough = 2 if self.contested else 1
        return len(self.still_in) < enough or game.rounds_dealt >= self.rounds

    def find_one_winner(self, guests: Mapping[int, Guest], last_round: int) -> None:
        """In an event, forced bets alone win nothing, and going broke together is a tie."""
        self.entrants |= {user_id: 1 for user_id in self.still_in if guests[user_id].is_a_no_show}
        for user_id, out in self.entrants.items():
            broke = guests[user_id].notice is Notice.BROKE and not guests[user_id].is_a_no_show
            if broke and out == last_round and not self.still_in:
                self.entrants[user_id] = None

    def standings(self, money: Mapping[int, int], min_bet: int) -> tuple[Standing, ...]:
        """Rank by how long each lasted, then going broke above quitting, then by chips.

        In an event, what is still tied goes to whoever signed up first.
        """
        scores = {
            user_id: (
                out or self.rounds + 1,
                not out or money[user_id] < min_bet,
                money[user_id],
                -place if self.event_id else 0,
            )
            for place, (user_id, out) in enumerate(self.entrants.items())
        }
        ranked = sorted(scores.values(), reverse=True)
        return tuple(
            sorted(
                Standing(ranked.index(score) + 1, user_id, money[user_id], self.entrants[user_id])
                for user_id, score in scores.items()
            )
        )
