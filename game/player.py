"""Someone at the table: their money, their bet and how they play a hand."""

from dataclasses import dataclass, field

from game.cards.card import Card
from game.cards.hand import Hand, HandState, Outcome
from game.money import format_chips


@dataclass(slots=True)
class PlayerState:
    """Money that is not on the table is left out: the player may spend it elsewhere."""

    id: int
    leaving: bool = False
    bet: int = 0
    bet_id: str = ""
    lucky_word: str = ""
    insurance: int | None = 0
    stake: int = 0
    net: int | None = None
    withheld: int = 0
    asked_at: int = 0
    hands: list[HandState] = field(default_factory=list)


class Player:
    """`money` is what the player holds; a stake leaves it at the moment it is placed.

    `Blackjack` checks that a move is legal before it calls these methods.
    """

    def __init__(self, id: int, money: int = 0) -> None:
        self.id = id
        self.money = money
        self.leaving = False
        self._bet_id = self._lucky_word = ""
        self.clear()

    def clear(self) -> None:
        """Forget the last round."""
        self.hands: list[Hand] = []
        self.bet = 0
        self.insurance: int | None = 0  # None while the offer is open
        self.stake = 0  # everything put on the table this round
        self.net: int | None = None  # won or lost, once the round is settled
        self.withheld = 0  # winnings that would have passed the largest bankroll
        self.asked_at = 0  # when all play together, the decision that their next move answers

    @property
    def hand(self) -> Hand:
        """The hand being played, else the last one; empty before the deal."""
        for hand in self.hands:
            if not hand.done:
                return hand
        return self.hands[-1] if self.hands else Hand()

    @property
    def at_risk(self) -> int:
        """The stakes that are on the table now."""
        return self.stake if self.net is None else 0

    def _put_up(self, amount: int) -> None:
        self.money -= amount
        self.stake += amount

    def place_bet(self, amount: int, bet_id: str = "", lucky_word: str = "") -> None:
        """Place, change or (with 0) take back the bet."""
        self._put_up(amount - self.bet)
        self.bet = amount
        self._bet_id, self._lucky_word = bet_id, lucky_word or self._lucky_word

    def add_to_shuffle(self) -> list[str]:
        """Give what this player adds to a shuffle. A lucky word is used once."""
        brought = [text for text in (self._bet_id, self._lucky_word) if text]
        self._lucky_word = ""
        return brought

    def insure(self) -> None:
        self.insurance = self.bet // 2
        self._put_up(self.insurance)

    def hit(self, card: Card) -> None:
        hand = self.hand
        hand.add(card)
        hand.done = hand.is_bust

    def stay(self) -> None:
        self.hand.done = True

    def double(self, card: Card) -> None:
        hand = self.hand
        self._put_up(hand.bet)
        hand.bet *= 2
        hand.add(card)
        hand.doubled = hand.done = True

    def split(self, first: Card, second: Card) -> None:
        pair = self.hand
        self._put_up(pair.bet)
        halves = [
            Hand(cards, pair.bet, from_split=True)
            for cards in zip(pair.cards, (first, second), strict=True)
        ]
        for half in halves:
            half.done = half.cards[0].value == 1  # split aces get one card each
        place = self.hands.index(pair)
        self.hands[place : place + 1] = halves

    def surrender(self) -> None:
        self.hand.outcome = Outcome.SURRENDER
        self.stay()

    def __repr__(self) -> str:
        parts = [f"Player {self.id}", f"chips {format_chips(self.money)}"]
        if self.bet:
            parts.append(f"bet {format_chips(self.bet)}")
        return f"<{', '.join([*parts, *map(str, self.hands)])}>"

    def state(self) -> PlayerState:
        return PlayerState(
            id=self.id,
            leaving=self.leaving,
            bet=self.bet,
            bet_id=self._bet_id,
            lucky_word=self._lucky_word,
            insurance=self.insurance,
            stake=self.stake,
            net=self.net,
            withheld=self.withheld,
            asked_at=self.asked_at,
            hands=[hand.state() for hand in self.hands],
        )

    @staticmethod
    def from_state(state: PlayerState) -> "Player":
        player = Player(state.id)
        player.leaving, player.bet, player.stake = state.leaving, state.bet, state.stake
        player._bet_id, player._lucky_word = state.bet_id, state.lucky_word
        player.insurance, player.net, player.withheld = state.insurance, state.net, state.withheld
        player.asked_at = state.asked_at
        player.hands = [Hand.from_state(hand) for hand in state.hands]
        return player
