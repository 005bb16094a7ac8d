"""A fixed number of rounds for chips of its own, among those who bet before the first deal."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from bot.casino.markup import mention, mentions
from bot.casino.requests import RefusedError
from bot.casino.table.guest import Notice
from bot.casino.table.modes.mode import Mode, Moment, Standing
from bot.casino.table.status import Closed, Wait
from bot.casino.table.table import Table
from bot.ids import Action, Offer, confirming
from game.money import MAX_MONEY, whole_chips
from game.words import Chips, Phrase, joined, phrase, plural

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

    def check_may_deal(self, table: Table, table_id: int, user_id: int) -> None:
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
                ),
                Offer(phrase("Leave"), Action.LEAVE, (table_id,)),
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

    def on_close(self, table: Table) -> None:
        """Count the last players as still in if they went broke together, so that they tie."""
        if len(last := self.last_to_go_broke(table)) > 1:
            self.entrants |= dict.fromkeys(last)

    def last_to_go_broke(self, table: Table) -> list[int]:
        """If nobody is left, list those whose own bets cost them their chips in the last round."""
        ended = (each for each, out in self.entrants.items() if out == table.game.rounds_dealt)
        guests = {} if self.still_in else {each: table.guests[each] for each in ended}
        return [
            each for each, g in guests.items() if g.notice is Notice.BROKE and not g.is_a_no_show
        ]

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

    def headline(self, table: Table, now: Moment) -> Phrase | None:
        if not table.closed:
            return None if table.game.rounds_dealt else phrase("Tournament")
        if table.closed is not Closed.TOURNAMENT_OVER or not self.contested:
            return None
        standings = self.standings(table, now.money)
        first = [row.user_id for row in standings if row.place == 1 and not row.out_in_round]
        if len(first) == 1:
            return phrase("🏆 {player} wins!", player=mentions(first))
        return phrase("🏆 {players} tie!", players=mentions(first)) if first else None

    def round_label(self, table: Table) -> Phrase | None:
        """Between rounds the prompt names the next, and two numbers would confuse."""
        if not table.game.phase.in_round:
            return None
        number = str(table.game.rounds_dealt)
        return phrase("Round {number} of {rounds}", number=number, rounds=self.rounds)

    def prompt(self, table: Table, now: Moment) -> Phrase | None:
        if self.is_signing_up(table) and self.starter_left:
            return phrase("**Bet to enter.** Any entrant's **Deal** begins it, or a full table.")
        if self.is_signing_up(table):
            return phrase(
                "**Bet to enter.** {player} begins it with **Deal**, or a full table does.",
                player=mention(table.starter_id),
            )
        number = table.game.rounds_dealt + 1
        which = phrase(
            "**Bets for round {number} of {rounds}.**", number=number, rounds=self.rounds
        )
        if number == self.rounds:
            which = phrase("**Bets for the last round.**")
        countdown = super().prompt(table, now) if table.waiting_for[0] is Wait.BETS else None
        return joined(which, countdown) if countdown else which

    def notes(self, table: Table) -> Iterator[Phrase]:
        game, opening = table.game, Chips(table.options.money)
        if self.is_signing_up(table):
            yield plural("It lasts {count} round.", "It lasts {count} rounds.", self.rounds)
            yield plural(
                "Each gets {count} tournament chip; bankrolls are untouched. "
                "Latecomers can't enter.",
                "Each gets {count} tournament chips; bankrolls are untouched. "
                "Latecomers can't enter.",
                opening,
            )
        elif game.phase.in_round:
            return
        elif len(game.players) == 1:
            yield phrase("Practice chips; no bankroll is at stake.")
        elif any(not table.guests[user_id].missed_rounds for user_id in table.yet_to_bet):
            yield phrase(
                "If you are late, up to {amount} is bet for you.",
                amount=Chips(self.forced_bet(table)),
            )

    @property
    def last_warning(self) -> Phrase:
        return phrase("Miss this too and you're out.")


def _why_out(notice: Notice | None, number: int) -> Phrase:
    if notice is Notice.REMOVED:
        return phrase("You're out: a manager removed you from this tournament.")
    if notice is Notice.BROKE:
        return phrase("You're out: your tournament chips ran out in round {number}.", number=number)
    if notice is Notice.MISSED_ROUNDS:
        return phrase("You're out: you missed two bets in a row.")
    if notice is Notice.MISSED_TURNS:
        return phrase("You're out: you missed two turns in a row.")
    return phrase("You're out: you forfeited this tournament in round {number}.", number=number)
