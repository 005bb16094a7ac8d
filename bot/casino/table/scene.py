"""Everything about a table that may be shown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from bot.casino.economy.refills import Refill
from bot.casino.place import Funds
from bot.casino.settings import Options
from bot.casino.table.absence import MISSES_ALLOWED
from bot.casino.table.evening import Evening
from bot.casino.table.guest import Notice
from bot.casino.table.modes.heat import Heat
from bot.casino.table.modes.mode import Standing
from bot.casino.table.modes.tournament import Tournament
from bot.casino.table.status import Wait
from bot.casino.table.table import Table
from game import Hand, Phase
from game.cards.card import unpack
from game.dealer import insurance_winnings
from game.events import Settled
from game.view import GameView, HandView, SeatView


@dataclass(frozen=True, slots=True)
class Seat:
    round: SeatView  # the one in play, or else the last
    next_bet: int
    timed_out: bool
    last_chance: bool  # one more absence costs the seat
    notice: Notice | None

    @property
    def id(self) -> int:
        return self.round.id

    @property
    def deciding(self) -> bool:
        return self.round.insurance is None or any(hand.to_act for hand in self.round.hands)


@dataclass(frozen=True, slots=True)
class Scene:
    game: GameView  # between rounds, its dealer is the last round's
    seats: tuple[Seat, ...]
    unseated: tuple[int, ...]  # at the last deal, for missing it
    options: Options
    rounds: int | None  # of a tournament
    forced_bet: int  # in a tournament, for anyone who is late
    begun_by: int | None  # a tournament; None for any entrant
    container: str
    last_commitment: str  # of the last shoe dealt from; given once the table has closed
    waiting_for: Wait
    quick_bets: tuple[int, ...]
    awaits_shuffle: bool
    can_deal: bool
    can_join: bool
    can_repeat: bool
    refills: Mapping[int, Refill]  # of those who cannot meet the minimum bet
    names: dict[int, tuple[str, str]]  # display name and handle
    standings: tuple[Standing, ...]  # of a tournament that has closed
    evening: Evening
    contested: bool  # by more than one player
    can_attach: bool
    in_event: bool
    solo: bool
    personal: bool
    varier: int | None  # who may change the house rules
    inviter: int | None  # at a private table

    @property
    def again(self) -> int:
        """A solo player's last bet, if they can make it now."""
        last = self.seats[0].round if self.seats and not self.game.phase.in_round else None
        return last.bet if last and last.bet <= last.money else 0

    @staticmethod
    def of(
        table: Table, money: Mapping[int, int], refills: Mapping[int, Refill] | None = None
    ) -> "Scene":
        game, guests = table.game.view(), table.guests
        if table.last_round:
            dealer = HandView.of(Hand(unpack(table.last_round[0].dealer)), game.rules)
            game = replace(game, dealer=dealer)
        contest = table.mode if isinstance(table.mode, Tournament) else None
        finished, shown = contest if table.closed else None, table.user_ids
        return Scene(
            game=game,
            seats=tuple(_seats(table, game, money)),
            unseated=tuple(
                user_id
                for user_id in guests
                if _notice(table, user_id) is Notice.MISSED_ROUNDS
                and all(result.player_id != user_id for result in table.last_round)
            ),
            options=table.options,
            rounds=table.mode.length,
            forced_bet=contest.forced_bet(table) if contest else 0,
            begun_by=None if contest and contest.starter_left else table.starter_id,
            container=table.game.dealer.container_name,
            last_commitment=table.game.dealer.last_commitment if table.closed else "",
            waiting_for=table.waiting_for[0],
            quick_bets=tuple(table.quick_bets),
            awaits_shuffle=game.shuffle_due and not table.closed,
            can_deal=table.can_deal,
            can_join=game.phase.in_round and table.has_free_seat and not table.is_ending,
            can_repeat=bool(game.rounds_dealt),
            refills=refills or {},
            names={user_id: (guests[user_id].name, guests[user_id].handle) for user_id in shown},
            standings=finished.standings(table, money) if finished else (),
            evening=table.evening,
            contested=bool(finished and finished.contested),
            can_attach=table.can_attach,
            in_event=isinstance(contest, Heat),
            solo=table.venue.is_an_answer,
            personal=table.bank.funds is Funds.PERSONAL,
            varier=table.starter_id if table.mode.may_be_varied(table) else None,
            inviter=table.starter_id if table.thread and table.thread.invited else None,
        )


def _notice(table: Table, user_id: int) -> Notice | None:
    guest = table.guests[user_id]
    return guest.notice if guest.notice_round >= table.game.rounds_dealt else None


def _seats(table: Table, game: GameView, money: Mapping[int, int]) -> Iterator[Seat]:
    views = {
        result.player_id: _as_it_ended(result, game, money[result.player_id])
        for result in table.last_round
    }
    views |= {view.id: view for view in game.seats if view.id not in views}
    bets = {view.id: view.bet for view in game.seats if game.phase is Phase.BETTING}
    for user_id, view in views.items():
        guest = table.guests[user_id]
        missed = guest.missed_turns if game.phase.in_round else guest.missed_rounds
        timed_out = bool(view.hands) and guest.timed_out_in == game.rounds_dealt
        yield Seat(
            round=view,
            next_bet=guest.waiting_bet.amount
            if guest.waiting_bet and not table.is_ending
            else bets.get(user_id, 0),
            timed_out=timed_out,
            last_chance=missed >= MISSES_ALLOWED and not (timed_out and game.phase.in_round),
            notice=_notice(table, user_id),
        )


def _as_it_ended(result: Settled, game: GameView, money: int) -> SeatView:
    return SeatView(
        id=result.player_id,
        money=money,
        bet=result.bet,
        insurance=result.insurance,
        insurance_won=insurance_winnings(result.insurance, game.dealer.blackjack),
        hands=tuple(HandView.of(Hand.from_state(hand), game.rules) for hand in result.hands),
        net=result.net,
        withheld=result.withheld,
        leaving=all(seat.id != result.player_id for seat in game.seats),
    )
