"""What a Discord table adds to the game: who is here, when to deal and when to close."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from bot.casino.place import Bank, Venue
from bot.casino.requests import RefusedError
from bot.casino.settings import Options
from bot.casino.table import decisions
from bot.casino.table.evening import Evening
from bot.casino.table.guest import Bet, Guest, Notice
from bot.casino.table.modes.mode import Mode
from bot.casino.table.quick_bets import quick_amounts
from bot.casino.table.status import Closed, Idle, Wait
from bot.casino.table.thread import Thread
from game import Blackjack, Move, Phase, Rules
from game.events import Event, Settled, ShoeRetired, Staked
from game.rules import Insurance

MOST_DEPARTED = 25  # guests remembered after they have gone


class Played(NamedTuple):
    result: Settled
    decisions: list[decisions.Decision]


TableEvent = Staked | Played | ShoeRetired  # what the ledger and the history must keep


def _record(guests: dict[int, Guest], events: list[TableEvent], event: Event) -> None:
    if isinstance(event, Settled):
        guest = guests[event.player_id]
        events.append(Played(event, guest.decisions))
        guest.decisions = []
    else:
        events.append(event)


@dataclass(slots=True)
class Table:
    game: Blackjack
    options: Options
    starter_id: int
    bank: Bank
    mode: Mode = field(default_factory=Mode)
    venue: Venue = Venue.CHANNEL
    varied: bool = False  # since it opened
    by_staff: bool = False  # so the server's settings do not bind it
    thread: Thread | None = None
    guests: dict[int, Guest] = field(default_factory=dict)
    last_round: list[Settled] = field(default_factory=list)  # on show until the next deal
    quick_bets: list[int] = field(default_factory=list)
    evening: Evening = field(default_factory=Evening)
    ending: Closed | None = None  # why it closes once the round in play is over
    look: tuple[str, str] = ("", "")  # its felt and its card back, by name
    news: list[tuple[int, str]] = field(default_factory=list)  # of players, until the next deal
    idle: Idle | None = None
    can_attach: bool = True
    closed: Closed | None = None
    events: list[TableEvent] = field(default_factory=list, init=False)  # since it was loaded

    def __post_init__(self) -> None:
        # Not a method: that cycle would leave every click's table to the garbage collector.
        self.game.on_event = partial(_record, self.guests, self.events)
        self.quick_bets = self.quick_bets or quick_amounts(self.game.rules, self.options.money)

    @property
    def is_ending(self) -> bool:
        return self.ending is not None

    @property
    def user_ids(self) -> set[int]:
        """Everyone whose chips are on show."""
        last_round = (result.player_id for result in self.last_round)
        return {*self.mode.user_ids, *last_round, *(player.id for player in self.game.players)}

    @property
    def waiting_for(self) -> tuple[Wait, int]:
        """The current question. The clock starts again whenever this changes."""
        if self.game.phase.in_round:
            return Wait.DECISION, self.game.decision
        return self.mode.waiting_for(self)

    @property
    def questions(self) -> dict[int, int]:
        """Whom the round is waiting for, and since which of the game's decisions."""
        game = self.game
        if game.phase is Phase.INSURANCE:
            return {player.id: game.decision for player in game.players if player.insurance is None}
        together = game.rules.together
        return {p.id: p.asked_at if together else game.decision for p in game.to_act}

    @property
    def yet_to_bet(self) -> list[int]:
        return [player.id for player in self.game.seated if not player.at_risk]

    @property
    def can_deal(self) -> bool:
        return not self.game.phase.in_round and bool(self.game.seated) and not self.yet_to_bet

    def change_rules(self, rules: Rules) -> None:
        """Keep the shoe, whose commitment is already public."""
        old = self.game.rules
        kept = replace(rules, seats=old.seats, shuffle_every_round=old.shuffle_every_round)
        self.varied = True
        self.game.rules = self.game.dealer.rules = kept

    @property
    def is_listed(self) -> bool:
        """In its channel's lobby."""
        return self.venue is Venue.CHANNEL and self.mode.is_listed

    @property
    def free_seats(self) -> int:
        shut = self.closed or self.is_ending or not self.mode.takes_newcomers(self)
        return 0 if shut else self.game.rules.seats - len(self.game.players)

    @property
    def has_free_seat(self) -> bool:
        return len(self.game.players) < self.game.rules.seats

    def seat(self, user_id: int, name: str, handle: str, money: int) -> None:
        self.game.join(user_id, money)
        guest = self.guests.setdefault(user_id, Guest(name, handle))
        guest.missed_turns = guest.missed_rounds = 0
        guest.notice = None
        self.mode.on_seat(self, user_id)

    def bet(self, user_id: int, bet: Bet) -> None:
        guest = self.guests[user_id]
        if self.game.phase.in_round:
            guest.waiting_bet = bet
        else:
            self.game.bet(user_id, bet.amount, bet_id=bet.id, lucky_word=bet.lucky_word)
        guest.missed_rounds, guest.last_bet = 0, bet.amount
        if guest.notice in (Notice.BET_DROPPED, Notice.BET_TOO_LATE):
            guest.notice = None

    def play(self, user_id: int, move: Move, *, automatic: bool = False) -> None:
        guest = self.guests[user_id]
        self._note(user_id, move, automatic)
        self.game.play(user_id, move)
        if not automatic:
            guest.missed_turns = 0

    def insure(self, user_id: int, take: bool, *, automatic: bool = False) -> None:
        self._note(user_id, Insurance.TAKE if take else Insurance.DECLINE, automatic)
        self.game.insure(user_id, take)

    def _note(self, user_id: int, choice: str, automatic: bool) -> None:
        guest = self.guests[user_id]
        hinted, guest.hint = guest.hint == choice, ""
        made = decisions.note(self.game, user_id, choice, automatic=automatic, hinted=hinted)
        guest.decisions.append(made)

    def leave(self, user_id: int, why: Notice | None = Notice.LEFT) -> None:
        if self.game.is_seated(user_id) or not self.has_a_place(user_id):
            if self.game.legal_moves(user_id):
                self._note(user_id, Move.STAY, automatic=True)
            self.game.leave(user_id)  # which refuses a stranger
            self.guests[user_id].waiting_bet = None
            self.give_notice(user_id, why)
        self.mode.on_leave(self, user_id)

    def has_a_place(self, user_id: int) -> bool:
        return self.mode.has_a_place(self, user_id)

    def give_notice(self, user_id: int, notice: Notice | None) -> None:
        at_the_deal = notice in (Notice.MISSED_ROUNDS, Notice.FORCED_BET)
        guest = self.guests[user_id]
        guest.notice, guest.notice_round = notice, self.game.rounds_dealt + at_the_deal

    def deal(self) -> None:
        self.mode.on_deal(self)
        self.last_round, self.news = [], []
        self.game.deal()
        for player in self.game.players:
            if player.hands:
                self.guests[player.id].last_round = self.game.rounds_dealt
        departed = self.guests.keys() - self.user_ids
        for user_id in sorted(departed, key=lambda u: -self.guests[u].last_round)[MOST_DEPARTED:]:
            self._drop_guest(user_id)

    def carry_on(self) -> None:
        """Do whatever follows from the last action without anyone's asking."""
        unseen_results = self.game.phase is Phase.FINISHED
        if self.closed or self.end_if_over():
            return
        self._place_waiting_bets()
        # The first round waits for friends, unless there is no seat for them.
        expected = self.game.rounds_dealt or not self.has_free_seat
        if self.can_deal and expected and not unseen_results:
            self.deal()
            self.end_if_over()

    def _place_waiting_bets(self) -> None:
        for player in [] if self.game.phase.in_round else self.game.seated:
            guest = self.guests[player.id]
            bet, guest.waiting_bet = guest.waiting_bet, None
            if bet and bet.amount <= player.money:  # it may have been spent at another table
                self.bet(player.id, bet)
            elif bet:
                self.give_notice(player.id, Notice.BET_DROPPED)

    def put_cards_away(self) -> None:
        """Keep a finished round for show, and clear the game for bets."""
        game = self.game
        if game.phase is not Phase.FINISHED:
            return
        self.last_round = game.results()
        self.evening.add(self.last_round)
        for player in game.players:
            if player.hands and player.money < game.rules.min_bet:
                self.give_notice(player.id, Notice.BROKE)
        game.clear_table()
        # Only now, so that no amount changes while the buttons are lit.
        if game.seated:
            self.quick_bets = quick_amounts(
                game.rules,
                *(player.money for player in game.seated),
                last_bets=[result.bet for result in self.last_round],
                shown=self.quick_bets,
            )

    def end(self, why: Closed = Closed.ENDED, *, by: int | None = None) -> None:
        """Close once any round in play is over. The first reason, and who gave it, stand."""
        if not self.is_ending:
            self.ending, self.evening.ended_by = why, by

    def end_if_over(self) -> bool:
        self.put_cards_away()
        if why := self.mode.ending(self):
            self.close(why)
        if self.ending and not self.closed and not self.game.phase.in_round:
            self.close(self.ending)
        return self.closed is not None

    def close(self, why: Closed) -> None:
        while self.game.turn:
            self.leave(self.game.turn.id, why=None)
        undealt = (player for player in self.game.players if player.bet and not player.hands)
        self.evening.returned = {player.id: player.bet for player in undealt}
        self.game.close()
        self.put_cards_away()
        self.mode.on_close(self)
        self.closed = why

    def forget(self, user_id: int) -> None:
        """Remove every mention of a user."""
        game = self.game
        if any(player.id == user_id and player.hands for player in game.players):
            raise RefusedError(self.mode.hand_in_play)
        if game.is_seated(user_id):
            game.leave(user_id)
        self.last_round = [result for result in self.last_round if result.player_id != user_id]
        self.news = [each for each in self.news if each[0] != user_id]
        self.mode.on_forget(self, user_id)
        if self.starter_id == user_id:
            self.starter_id = 0
        if self.thread:
            self.thread.forget(user_id)
        self.evening.forget(user_id)
        self._drop_guest(user_id)

    def _drop_guest(self, user_id: int) -> None:
        self.guests.pop(user_id, None)
        self.evening.nets.pop(user_id, None)
