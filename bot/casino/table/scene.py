"""Everything about a table that may be shown."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from bot.casino.economy.refills import Refill
from bot.casino.hooks import NEWS
from bot.casino.markup import mention
from bot.casino.place import Venue
from bot.casino.settings import Options
from bot.casino.table.absence import MISSES_ALLOWED
from bot.casino.table.evening import Evening
from bot.casino.table.guest import Notice
from bot.casino.table.modes.mode import Buttons, Moment, Standing
from bot.casino.table.status import Wait
from bot.casino.table.table import Table
from game import Hand, Outcome, Phase, explain
from game.cards.card import unpack
from game.dealer import insurance_winnings
from game.events import Settled
from game.view import GameView, HandView, SeatView
from game.words import Phrase


@dataclass(frozen=True, slots=True)
class Seat:
    round: SeatView  # the one in play, or else the last
    next_bet: int
    timed_out: bool
    last_chance: bool  # one more absence costs the seat
    notice: Notice | None
    refill: Refill | None  # if they have just gone broke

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
    names: dict[int, tuple[str, str]]  # display name and handle
    options: Options
    venue: Venue
    look: tuple[str, str]
    container: str
    waiting_for: Wait
    is_ending: bool
    can_join: bool
    can_attach: bool
    varier: int | None  # who may change the house rules
    inviter: int | None  # at a private table
    evening: Evening
    standings: tuple[Standing, ...]  # of a tournament that has closed
    # From its mode:
    for_bankroll: bool
    shows_chips: bool
    rounds: int | None
    headline: Phrase | None
    round_label: Phrase | None
    prompt: Phrase | None
    last_warning: Phrase
    notes: tuple[Phrase, ...]
    news: tuple[Phrase, ...]
    buttons: Buttons  # but for a round in play
    dealer_is_drawing: bool = False

    @property
    def solo(self) -> bool:
        return self.venue.is_an_answer

    @property
    def rules_in_brief(self) -> list[Phrase]:
        """Without chips there are no bet limits to tell of."""
        *rules, limits = explain.summary(self.game.rules)
        return [*rules, limits] if self.shows_chips else rules

    @property
    def contested(self) -> bool:
        return len(self.standings) > 1

    @staticmethod
    def of(table: Table, now: Moment, staked_elsewhere: Collection[int] = ()) -> "Scene":
        game, guests, mode = table.game.view(), table.guests, table.mode
        if table.last_round:
            dealer = HandView.of(Hand(unpack(table.last_round[0].dealer)), game.rules)
            game = replace(game, dealer=dealer)
        in_round, buttons = (
            game.phase.in_round,
            mode.closing_buttons if table.closed else mode.buttons,
        )
        return Scene(
            game=game,
            seats=tuple(_seats(table, game, now, staked_elsewhere)),
            unseated=tuple(
                user_id
                for user_id in guests
                if _notice(table, user_id) is Notice.MISSED_ROUNDS
                and all(result.player_id != user_id for result in table.last_round)
            ),
            names={each: (guests[each].name, guests[each].handle) for each in table.user_ids},
            options=table.options,
            venue=table.venue,
            look=table.look,
            container=table.game.dealer.container_name,
            waiting_for=table.waiting_for[0],
            is_ending=table.is_ending,
            can_join=in_round and bool(table.free_seats),
            can_attach=table.can_attach,
            varier=table.starter_id if mode.may_be_varied(table) else None,
            inviter=table.starter_id if table.thread and table.thread.invited else None,
            evening=table.evening,
            standings=mode.standings(table, now.money) if table.closed else (),
            for_bankroll=mode.for_bankroll,
            shows_chips=mode.shows_chips,
            rounds=mode.length,
            headline=mode.headline(table, now),
            round_label=mode.round_label(table),
            prompt=None if in_round else mode.prompt(table, now),
            last_warning=mode.last_warning,
            notes=tuple(mode.notes(table)),
            news=tuple(NEWS[key](mention(who)) for who, key in table.news if key in NEWS),
            buttons=() if in_round else buttons(table, now),
        )

    def before_the_draws(self) -> "Scene":
        """Go back to when the hole card had just turned, leaving out all that tells the result."""
        dealer = HandView.of(Hand(list(self.game.dealer.cards[:2])), self.game.rules)
        return replace(
            self,
            game=replace(self.game, dealer=dealer),
            seats=tuple(map(_unsettled, self.seats)),
            standings=(),
            headline=None,
            prompt=None,
            notes=(),
            news=(),
            buttons=(),
            dealer_is_drawing=True,
        )


def _unsettled(seat: Seat) -> Seat:
    view, known = seat.round, (Outcome.BUST, Outcome.SURRENDER)
    if view.net is None:
        return seat
    hands = tuple(
        hand if hand.outcome in known else replace(hand, outcome=None, winnings=0)
        for hand in view.hands
    )
    paid = view.net + sum(hand.bet for hand in hands) + (view.insurance or 0)
    money = max(view.money + seat.next_bet - paid, 0)
    return replace(
        seat,
        round=replace(view, hands=hands, net=None, money=money, withheld=0),
        next_bet=0,
        notice=None,
        refill=None,
    )


def _notice(table: Table, user_id: int) -> Notice | None:
    guest = table.guests[user_id]
    return guest.notice if guest.notice_round >= table.game.rounds_dealt else None


def _seats(
    table: Table, game: GameView, now: Moment, staked_elsewhere: Collection[int]
) -> Iterator[Seat]:
    views = {
        result.player_id: _as_it_ended(result, game, now.money[result.player_id])
        for result in table.last_round
    }
    views |= {view.id: view for view in game.seats if view.id not in views}
    bets = {view.id: view.bet for view in game.seats if game.phase is Phase.BETTING}
    for user_id, view in views.items():
        guest = table.guests[user_id]
        missed = guest.missed_turns if game.phase.in_round else guest.missed_rounds
        timed_out = bool(view.hands) and guest.timed_out_in == game.rounds_dealt
        notice = _notice(table, user_id)
        if notice is Notice.BROKE and user_id in staked_elsewhere:
            notice = Notice.STAKED_ELSEWHERE
        yield Seat(
            round=view,
            next_bet=guest.waiting_bet.amount
            if guest.waiting_bet and not table.is_ending
            else bets.get(user_id, 0),
            timed_out=timed_out,
            last_chance=missed >= MISSES_ALLOWED and not (timed_out and game.phase.in_round),
            notice=notice,
            refill=now.refills.get(user_id),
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
