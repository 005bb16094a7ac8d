"""What a Discord table adds to the game: when to deal, whom to wait for and when to close."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.casino.place import Bank
from bot.casino.requests import RefusedError
from bot.casino.settings import Options
from bot.casino.table import decisions
from bot.casino.table.decisions import Decision
from bot.casino.table.tournament import Tournament
from game import Blackjack, Move, Phase
from game.events import Event, Settled, ShoeRetired, Staked
from game.money import MAX_MONEY, whole_chips
from game.rules import Insurance
from game.words import phrase

MISSES_ALLOWED = 1


class Closed(StrEnum):
    ENDED = "ended"
    IDLE = "idle"
    TOURNAMENT_OVER = "tournament over"
    GONE = "gone"  # its channel or server was deleted
    SET_ASIDE = "set aside"


class Wait(StrEnum):
    IDLE = "idle"
    BETS = "bets"
    DECISION = "decision"


@dataclass(slots=True)
class Guest:
    name: str
    handle: str
    last_bet: int = 0
    missed_turns: int = 0
    missed_rounds: int = 0
    decisions: list[Decision] = field(default_factory=list)


class Played(NamedTuple):
    result: Settled
    decisions: list[Decision]


Happening = Staked | Played | ShoeRetired


@dataclass(slots=True)
class Table:
    game: Blackjack
    options: Options
    starter_id: int
    bank: Bank
    tournament: Tournament | None = None
    guests: dict[int, Guest] = field(default_factory=dict)
    can_attach: bool = True
    closed: Closed | None = None
    happened: list[Happening] = field(default_factory=list, init=False)  # since it was loaded

    def __post_init__(self) -> None:
        self.game.on_event = self._record

    def _record(self, event: Event) -> None:
        if isinstance(event, Settled):
            guest = self.guests[event.player_id]
            self.happened.append(Played(event, guest.decisions))
            guest.decisions = []
        else:
            self.happened.append(event)

    @property
    def rounds(self) -> int | None:
        return self.tournament.rounds if self.tournament else None

    @property
    def waiting_for(self) -> tuple[Wait, int]:
        """The current question. The clock starts again whenever this changes."""
        if self.game.phase.in_round:
            return Wait.DECISION, self.game.decision
        betting = any(player.at_risk for player in self.game.players)
        return Wait.BETS if betting else Wait.IDLE, self.game.decision

    @property
    def patience_ms(self) -> int:
        options = self.options
        waits = {Wait.IDLE: options.idle_s, Wait.BETS: options.bet_s, Wait.DECISION: options.turn_s}
        return waits[self.waiting_for[0]] * 1000

    @property
    def yet_to_bet(self) -> list[int]:
        return [player.id for player in self.game.seated if not player.at_risk]

    def check_open_to_newcomers(self) -> None:
        if self.tournament and self.game.rounds_dealt:
            raise RefusedError(phrase("This tournament has begun, so its seats are closed."))

    def seat(self, user_id: int, name: str, handle: str, money: int) -> None:
        self.check_open_to_newcomers()
        self.game.join(user_id, money)
        guest = self.guests.setdefault(user_id, Guest(name, handle))
        guest.missed_turns = guest.missed_rounds = 0

    def bet(self, user_id: int, amount: int, bet_id: str, lucky_word: str) -> None:
        self.game.bet(user_id, amount, bet_id=bet_id, lucky_word=lucky_word)
        self.guests[user_id].missed_rounds = 0

    def play(self, user_id: int, move: Move) -> None:
        self.guests[user_id].decisions.append(decisions.note(self.game, user_id, move))
        self.game.play(user_id, move)
        self.guests[user_id].missed_turns = 0

    def insure(self, user_id: int, take: bool, *, automatic: bool = False) -> None:
        choice = Insurance.TAKE if take else Insurance.DECLINE
        decision = decisions.note(self.game, user_id, choice, automatic=automatic)
        self.guests[user_id].decisions.append(decision)
        self.game.insure(user_id, take)

    def leave(self, user_id: int) -> None:
        if self.game.turn and self.game.turn.id == user_id:
            self._note_automatic_stay(user_id)
        self.game.leave(user_id)

    def _note_automatic_stay(self, user_id: int) -> None:
        stay = decisions.note(self.game, user_id, Move.STAY, automatic=True)
        self.guests[user_id].decisions.append(stay)

    def deal(self) -> None:
        if self.tournament and not self.game.rounds_dealt:
            self.tournament.begin([player.id for player in self.game.seated])
        for player in self.game.seated:
            self.guests[player.id].last_bet = player.bet or self.guests[player.id].last_bet
        self.game.deal()

    def time_out(self) -> None:
        game = self.game
        if game.turn:
            self._miss_turn(game.turn.id)
        elif game.phase is Phase.INSURANCE:
            for player in game.players:
                if player.insurance is None:
                    self.insure(player.id, take=False, automatic=True)
        elif self.waiting_for[0] is Wait.BETS:
            for user_id in self.yet_to_bet:
                self._miss_round(user_id)
            if not self._end_tournament_if_over():
                self.deal()
        else:
            self.close(Closed.IDLE)

    def _miss_turn(self, user_id: int) -> None:
        guest = self.guests[user_id]
        self._note_automatic_stay(user_id)
        guest.missed_turns += 1
        if guest.missed_turns > MISSES_ALLOWED:
            self.game.leave(user_id)
        else:
            self.game.stay(user_id)

    def _miss_round(self, user_id: int) -> None:
        game, guest = self.game, self.guests[user_id]
        guest.missed_rounds += 1
        # LoadedTable a tournament out must not be a way to keep a lead.
        last_round = game.rounds_dealt + 1 == self.rounds
        if guest.missed_rounds > MISSES_ALLOWED or last_round:
            game.leave(user_id)
        elif self.tournament:
            most = min(game.player(user_id).money, game.rules.max_bet or MAX_MONEY)
            tenth = whole_chips(min(self.options.money // 10, most))
            game.bet(user_id, max(tenth, game.rules.min_bet))

    def carry_on(self) -> None:
        """Do whatever follows from the last action without anyone's asking."""
        if self.closed or self._end_tournament_if_over():
            return
        # The first round waits for friends, unless there is no seat for them.
        settled_in = self.game.rounds_dealt or len(self.game.seated) == self.game.rules.seats
        if self.waiting_for[0] is Wait.BETS and settled_in and not self.yet_to_bet:
            self.deal()
            self._end_tournament_if_over()

    def _end_tournament_if_over(self) -> bool:
        if self.tournament:
            self.tournament.note_dropouts(self.game)
            if self.tournament.is_over(self.game):
                self.close(Closed.TOURNAMENT_OVER)
        return self.closed is not None

    def close(self, why: Closed) -> None:
        while self.game.turn:
            self.leave(self.game.turn.id)
        self.game.close()
        self.closed = why

    def forget(self, user_id: int) -> None:
        """Remove every mention of a user."""
        game = self.game
        if game.phase.in_round and any(p.id == user_id and p.hands for p in game.players):
            raise RefusedError(
                phrase("You have a hand in play. Try again when that round has ended.")
            )
        if game.is_seated(user_id):
            game.leave(user_id)
        if any(player.id == user_id for player in game.players):
            game.clear_table()
        if self.tournament:
            self.tournament.entrants.pop(user_id, None)
        if self.starter_id == user_id:
            self.starter_id = 0

    @property
    def user_ids(self) -> set[int]:
        entrants = self.tournament.entrants if self.tournament else ()
        return {*entrants, *(player.id for player in self.game.players)}
