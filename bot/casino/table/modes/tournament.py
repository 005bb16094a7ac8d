"""A fixed number of rounds for chips of its own, among those who bet before the first deal."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from bot.casino.markup import mention
from bot.casino.requests import RefusedError
from bot.casino.table.guest import Notice
from bot.casino.table.modes.mode import Mode, Standing
from bot.casino.table.status import Closed, Wait
from bot.casino.table.table import Table
from bot.ids import Action, confirming
from game.money import MAX_MONEY, whole_chips
from game.words import Phrase, phrase

USUAL_ROUNDS = 10


@dataclass
class Tournament(Mode):
    name: ClassVar[str] = "tournament"
    for_bankroll: ClassVar[bool] = False

    rounds: int
    # Fixed at the first deal. Each maps to the round in which they dropped out.
    entrants: dict[int, int | None] = field(default_factory=dict)
    contested: bool = False  # kept apart because an entrant may ask to be forgotten
    starter_left: bool = False  # then any entrant may begin it

    def is_signing_up(self, table: Table) -> bool:
        return not table.game.rounds_dealt

    @property
    def still_in(self) -> list[int]:
        return [user_id for user_id, out in self.entrants.items() if out is None]

    def check_takes_part(self, table: Table, user_id: int) -> None:
        if self.is_signing_up(table):
            return
        if user_id not in self.entrants:
            raise RefusedError(phrase("This tournament has begun, so its seats are closed."))
        if out := self.entrants[user_id]:
            raise RefusedError(_why_out(table.guests[user_id].notice, out))

    def takes_newcomers(self, table: Table) -> bool:
        return self.is_signing_up(table)

    def check_may_sit(self) -> None:
        raise RefusedError(phrase("Place a bet first."))

    def check_may_deal(self, table: Table, user_id: int) -> None:
        if not self.is_signing_up(table) or self.starter_left:
            return
        if user_id != table.starter_id:
            raise RefusedError(
                phrase(
                    "{player} begins this tournament, or it begins when every seat is taken.",
                    player=mention(table.starter_id),
                )
            )
        if not table.game.is_seated(user_id):
            raise RefusedError(
                phrase(
                    "Bet first, to be in it. Or **Leave**, and any entrant can begin it without "
                    "you."
                )
            )

    def check_may_leave(self, table: Table, table_id: int) -> None:
        if not self.is_signing_up(table):
            raise RefusedError(
                phrase("If you leave, you're out of this tournament for good. Leave?"),
                *confirming(phrase("Forfeit"), Action.FORFEIT, table_id),
            )

    def has_a_place(self, table: Table, user_id: int) -> bool:
        """Its starter may leave it to the others, even with no seat to give up."""
        begins_it = self.is_signing_up(table) and not self.starter_left
        return table.game.is_seated(user_id) or (begins_it and user_id == table.starter_id)

    def on_seat(self, table: Table, user_id: int) -> None:
        self.starter_left = self.starter_left and user_id != table.starter_id

    def on_leave(self, table: Table, user_id: int) -> None:
        self.starter_left = self.starter_left or user_id == table.starter_id

    def on_deal(self, table: Table) -> None:
        if self.is_signing_up(table):
            self.entrants = dict.fromkeys(player.id for player in table.game.seated)
            self.contested = len(self.entrants) > 1

    def on_forget(self, table: Table, user_id: int) -> None:
        self.entrants.pop(user_id, None)
        self.on_leave(table, user_id)

    @property
    def user_ids(self) -> Collection[int]:
        return self.entrants.keys()

    def waiting_for(self, table: Table) -> tuple[Wait, int]:
        if self.is_signing_up(table):  # with no countdown
            return Wait.IDLE, sum(bool(player.at_risk) for player in table.game.players)
        return super().waiting_for(table)

    def progress(self, table: Table) -> int:
        if self.is_signing_up(table):
            return min(len(table.guests), table.game.rules.seats)
        return super().progress(table)

    def forced_bet(self, table: Table) -> int:
        rules = table.game.rules
        tenth = whole_chips(min(table.options.money // 10, rules.max_bet or MAX_MONEY))
        return max(tenth, rules.min_bet)

    def on_missed_bet(self, table: Table, user_id: int) -> None:
        """Bet for them, or sitting out would be a way to keep a lead."""
        most = whole_chips(table.game.player(user_id).money)
        table.game.bet(user_id, min(self.forced_bet(table), most))
        table.give_notice(user_id, Notice.FORCED_BET)

    @property
    def length(self) -> int:
        return self.rounds

    def ending(self, table: Table) -> Closed | None:
        game = table.game
        for user_id in self.still_in:
            if not game.is_seated(user_id):
                self.entrants[user_id] = game.rounds_dealt or 1
        if self.is_signing_up(table) or game.phase.in_round:
            return None
        too_few = len(self.still_in) < (2 if self.contested else 1)
        return Closed.TOURNAMENT_OVER if too_few or game.rounds_dealt >= self.rounds else None

    def standings(self, table: Table, money: Mapping[int, int]) -> tuple[Standing, ...]:
        """Rank by how long each lasted, then going broke above quitting, then by chips."""
        scores = {
            user_id: (
                out or self.rounds + 1,
                not out or money[user_id] < table.game.rules.min_bet,
                money[user_id],
                self.tiebreak(user_id),
            )
            for user_id, out in self.entrants.items()
        }
        ranked = sorted(scores.values(), reverse=True)
        return tuple(
            Standing(
                ranked.index(scores[user_id]) + 1,
                user_id,
                money[user_id],
                self.entrants[user_id],
                table.guests[user_id].notice,
            )
            for user_id in sorted(scores, key=lambda each: (ranked.index(scores[each]), each))
        )

    def tiebreak(self, user_id: int) -> int:
        """Equals share a place."""
        return 0


def _why_out(notice: Notice | None, number: int) -> Phrase:
    if notice is Notice.REMOVED:
        return phrase("You're out: a manager removed you from this tournament.")
    if notice is Notice.BROKE:
        return phrase("You're out: your tournament chips ran out in round {number}.", number=number)
    return phrase("You're out: you forfeited this tournament in round {number}.", number=number)
