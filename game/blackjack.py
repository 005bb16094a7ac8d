"""The game: seats, phases and whose turn it is."""

from collections.abc import Callable

from game.cards.containers import ArrayCardContainer, CardContainer
from game.cards.shoe import Shoe
from game.cards.shuffle import SEED_BYTES, Seed, seed_bytes
from game.dealer import Dealer
from game.errors import BetError, IllegalMoveError, SeatError
from game.events import Event, Settled, ShoeRetired, Staked
from game.legality import check_bet, legal_moves, objection_to_move, stops_at_21
from game.player import Player
from game.proof import Ending
from game.rules import CLASSIC, Move, Rules
from game.view import GameView, Phase, Position
from game.words import phrase


class Blackjack:
    """One table. Each method either does all of its work or raises a `BlackjackError`.

    The same `seed` (an integer, text or 32 bytes) and the same actions give the same game.
    A `shoe` passed in is dealt as it stands, until it needs shuffling.
    """

    def __init__(
        self,
        rules: Rules = CLASSIC,
        container: type[CardContainer] = ArrayCardContainer,
        *,
        seed: Seed | None = None,
        shoe: Shoe | None = None,
    ) -> None:
        if len(secret := seed_bytes(seed)) != SEED_BYTES:
            raise ValueError(f"a seed is {SEED_BYTES} bytes, not {len(secret)}")
        self.rules = rules
        self.dealer = Dealer(rules, container, secret, shoe)
        self.phase = Phase.BETTING
        self.rounds_dealt = 0
        self.decision = 0  # counts questions asked, so that a late answer can be told apart
        self.turn: Player | None = None
        self.on_event: Callable[[Event], None] | None = None
        self._players: dict[int, Player] = {}
        self._dealt_in: list[Player] = []

    @property
    def players(self) -> list[Player]:
        """Everyone on show, in seat order. That includes leavers whose cards are still out."""
        return list(self._players.values())

    @property
    def seated(self) -> list[Player]:
        """Those who are in for the next round."""
        return [player for player in self._players.values() if not player.leaving]

    @property
    def to_act(self) -> list[Player]:
        """Whoever may move now: `turn` alone, unless everyone plays together."""
        if self.turn and self.rules.together:
            return [player for player in self._dealt_in if not player.hand.done]
        return [self.turn] if self.turn else []

    def _actor(self, player_id: int) -> Player | None:
        if self.turn and self.turn.id == player_id:
            return self.turn
        return next((player for player in self.to_act if player.id == player_id), None)

    def player(self, player_id: int) -> Player:
        try:
            return self._players[player_id]
        except KeyError:
            raise SeatError(phrase("You aren't at this table.")) from None

    def is_seated(self, player_id: int) -> bool:
        return player_id in self._players and not self._players[player_id].leaving

    def join(self, player_id: int, money: int) -> Player:
        """Take a free seat, in any phase, for the next deal."""
        if self.is_seated(player_id):
            raise SeatError(phrase("You already have a seat."))
        holders = self._players.values() if self.phase.in_round else self.seated
        if sum(player.id != player_id for player in holders) >= self.rules.seats:
            raise SeatError(phrase("Every seat is taken. You can join when one comes free."))
        check_bet(self.rules.min_bet, money, self.rules)
        player = self._players.setdefault(player_id, Player(player_id))
        player.money, player.leaving = money, False
        return player

    def leave(self, player_id: int) -> None:
        """Give up the seat. A bet not yet dealt comes back; a dealt hand is played as a stay."""
        if not self.is_seated(player_id):
            raise SeatError(phrase("You aren't at this table."))
        player = self._players[player_id]
        player.leaving = True
        if not player.hands:
            self._place_bet(player, 0)
            del self._players[player_id]
        elif player.insurance is None:
            self.insure(player_id, False)
        elif self._actor(player_id):
            self._next_turn()

    def close(self) -> None:
        """Have everyone leave, and retire the shoe so that it can be proved."""
        for player in self.players:
            if not player.leaving:
                self.leave(player.id)
        self.dealer.retire_shoe(Ending.CLOSED)
        self._report_shoe()

    def bet(self, player_id: int, amount: int, *, bet_id: str = "", lucky_word: str = "") -> None:
        """Place or change a bet. `bet_id` and `lucky_word` are mixed into the next shuffle."""
        if self.phase.in_round:
            raise BetError(phrase("The cards are dealt. You can bet again when this round ends."))
        player = self.player(player_id)
        if player.leaving:
            raise SeatError(phrase("You have left this table."))
        check_bet(amount, player.money + player.at_risk, self.rules)
        self.clear_table()
        self._place_bet(player, amount, bet_id, lucky_word)

    def _place_bet(self, player: Player, amount: int, *for_the_shuffle: str) -> None:
        more = amount - player.bet
        player.place_bet(amount, *for_the_shuffle)
        self._report_stake(player, more)

    def clear_table(self) -> None:
        """Take a finished round's cards away, as the next bet does."""
        if self.phase is not Phase.FINISHED:
            return
        for player in self._dealt_in:
            player.clear()
            if player.leaving:
                del self._players[player.id]
        self.dealer.hands, self._dealt_in, self.phase = [], [], Phase.BETTING

    def deal(self) -> None:
        """Start a round for those who have bet."""
        if self.phase.in_round:
            raise IllegalMoveError(phrase("The cards are already dealt."))
        bettors = [player for player in self._players.values() if player.at_risk]
        if not bettors:
            raise IllegalMoveError(phrase("Nobody has bet yet."))
        self._dealt_in = bettors
        self.rounds_dealt += 1
        self.decision += 1
        self.dealer.deal(bettors)
        if self.rules.insurance and self.dealer.upcard.value == 1:
            self.phase = Phase.INSURANCE
            for player in bettors:
                player.insurance = None if player.money >= player.bet // 2 else 0
        self._start_play()

    def insure(self, player_id: int, take: bool = True) -> None:
        """Answer the offer of insurance, which costs half the bet."""
        player = self.player(player_id)
        if player.insurance is not None:
            raise IllegalMoveError(phrase("You have no offer of insurance to answer."))
        if not take:
            player.insurance = 0
        elif player.money < player.bet // 2:
            raise BetError(
                phrase("Insurance costs half your bet, and you no longer have that much.")
            )
        else:
            player.insure()
            self._report_stake(player, player.bet // 2)
        self._start_play()

    def _start_play(self) -> None:
        for player in self._dealt_in:
            if player.insurance is None:
                return
        if self.dealer.has_blackjack:
            self._finish()
        else:
            self.phase = Phase.PLAYING
            self._next_turn(*self._dealt_in)

    def legal_moves(self, player_id: int) -> tuple[Move, ...]:
        player = self._actor(player_id)
        return legal_moves(player, self.rules) if player else ()

    def play(self, player_id: int, move: Move) -> None:
        if (player := self._actor(player_id)) is None:
            raise IllegalMoveError(phrase("It isn't your turn."))
        if objection := objection_to_move(move, player, self.rules):
            raise IllegalMoveError(objection)
        draw, stake = self.dealer.shoe.draw, player.stake
        match move:
            case Move.STAY:
                player.stay()
            case Move.HIT:
                player.hit(draw())
            case Move.DOUBLE:
                player.double(draw())
            case Move.SPLIT:
                player.split(draw(), draw())
            case Move.SURRENDER:
                player.surrender()
        if player.stake != stake:
            self._report_stake(player, player.stake - stake)
        self._next_turn(player)

    def hit(self, player_id: int) -> None:
        self.play(player_id, Move.HIT)

    def stay(self, player_id: int) -> None:
        self.play(player_id, Move.STAY)

    def _next_turn(self, *asked_anew: Player) -> None:
        self.decision += 1
        self.turn, together = None, self.rules.together
        for player in self._dealt_in:
            for hand in player.hands:
                if player.leaving or (hand.total == 21 and stops_at_21(hand, self.rules)):
                    hand.done = True
                if not hand.done:
                    self.turn = self.turn or player
                    break
            if self.turn and not together:
                return
        for player in asked_anew if together else ():
            player.asked_at = self.decision
        if not self.turn:
            self._finish()

    def _finish(self) -> None:
        self.turn, self.phase = None, Phase.FINISHED
        self.dealer.play_hand(self._dealt_in)
        for player in self._dealt_in:
            self.dealer.settle(player)
            if player.money < self.rules.min_bet:
                player.leaving = True
        self.dealer.end_round()
        if self.on_event:
            for result in self.results():
                self.on_event(result)
            self._report_shoe()

    def _report_stake(self, player: Player, amount: int) -> None:
        if self.on_event and amount:
            self.on_event(Staked(player.id, self.rounds_dealt + (not self.phase.in_round), amount))

    def _report_shoe(self) -> None:
        if self.on_event and (proof := self.dealer.take_proof()):
            self.on_event(ShoeRetired(self.rounds_dealt, proof))

    def results(self) -> list[Settled]:
        """How the round came out, for as long as its cards are on the table."""
        settled = (player for player in self._dealt_in if player.net is not None)
        return [Settled.of(player, self.dealer, self.rounds_dealt) for player in settled]

    def view(self) -> GameView:
        return GameView.of(self)

    def position(self, player_id: int) -> Position:
        """Describe the question now before a player, in terms that anyone could count."""
        player, dealer = self.player(player_id), self.dealer
        if not self._actor(player_id) and player.insurance is not None:
            raise IllegalMoveError(phrase("You have nothing to decide right now."))
        return Position.of(player, dealer, self.legal_moves(player_id))

    def __repr__(self) -> str:
        return f"<Blackjack, {self.rules.name} rules, {self.phase}, {len(self.seated)} seated>"

    @staticmethod
    def from_state(dealer: Dealer, players: list[Player]) -> "Blackjack":
        """Seat a stored dealer and players, for `snapshot.load`."""
        game = Blackjack(dealer.rules, shoe=Shoe())
        game.dealer = dealer
        game._players = {player.id: player for player in players}
        game._dealt_in = [player for player in players if player.hands]
        return game
