"""The house's side: the shoe, the dealer's hand and the payouts."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass

from game.cards.card import Card, pack, unpack
from game.cards.containers import CONTAINERS, CardContainer
from game.cards.deck import Deck
from game.cards.hand import Hand, Outcome
from game.cards.shoe import Shoe, ShoeState
from game.cards.shuffle import commitment_to
from game.money import CHIP, MAX_MONEY
from game.player import Player
from game.proof import Ending, Proof
from game.rules import Payout, Rules

HIT_LIMIT = 17
_HUNDREDTHS_WON = {  # for each chip bet
    Outcome.WIN: CHIP,
    Outcome.PUSH: 0,
    Outcome.SURRENDER: -CHIP // 2,
    Outcome.LOSE: -CHIP,
    Outcome.BUST: -CHIP,
}
_FOR_A_BLACKJACK = {payout: int(payout.ratio * CHIP) for payout in Payout}


def dealer_hits(total: int, soft: bool, hit_soft_17: bool, limit: int = HIT_LIMIT) -> bool:
    return total < limit or (hit_soft_17 and soft and total == limit)


def insurance_winnings(stake: int, dealer_has_blackjack: bool) -> int:
    return 2 * stake if dealer_has_blackjack else -stake


@dataclass(kw_only=True)
class DealerState:
    rules: Rules
    container: str
    secret: str
    shoe: ShoeState
    dealer: str  # the hand, packed
    shuffles: int = 0
    shuffle_due: bool = False
    mixed_in: list[str] | None = None


class Dealer(Player):
    """Plays a hand like any player, but by rote: hits below `hit_limit`."""

    hit_limit = HIT_LIMIT

    def __init__(
        self, rules: Rules, container: type[CardContainer], secret: bytes, shoe: Shoe | None = None
    ) -> None:
        super().__init__(id=0)
        self.rules = rules
        self.shuffles = 0
        self._container = container
        self._secret = secret
        self._retired: tuple[Shoe, bytes, list[str], Ending] | None = None
        self._mixed_in: list[str] | None = None  # None until this dealer shuffles the shoe
        self.shuffle_due = shoe is None
        self.shoe = self._new_shoe() if shoe is None else shoe

    @property
    def upcard(self) -> Card:
        return self.hands[0].cards[0]

    @property
    def has_blackjack(self) -> bool:
        return self.rules.blackjacks and self.hand.is_natural

    @property
    def commitment(self) -> str:
        """A hash that binds the house to this shoe's seed before anyone bets on it."""
        return commitment_to(self._seed())

    @property
    def container_name(self) -> str:
        return self._container.__name__.removesuffix("CardContainer")

    @property
    def last_commitment(self) -> str:
        """That of the last shoe dealt from, if there has been one."""
        return commitment_to(self._seed(self.shuffles or None))

    def _seed(self, number: int | None = None) -> bytes:
        # One-way, so a revealed seed says nothing of the next.
        number = number or self.shuffles + self.shuffle_due
        return hmac.new(self._secret, b"shoe %d" % number, "sha256").digest()

    def _new_shoe(self) -> Shoe:
        shoe = Shoe(container=self._container())
        for _ in range(self.rules.decks):
            Deck().empty_into(shoe)
        return shoe

    def deal(self, players: Sequence[Player]) -> None:
        """Give two cards to each player. The dealer gets an upcard, and any hole card."""
        if self.shuffle_due:
            self._shuffle(players)
        hands = []
        for player in (*players, self):
            hand = Hand(bet=player.bet)
            player.hands = [hand]
            hands.append(hand)
        for hand in hands + (hands if self.rules.hole_card else hands[:-1]):
            hand.add(self.shoe.draw())

    def _shuffle(self, players: Sequence[Player]) -> None:
        self._mixed_in = [text for player in players for text in player.add_to_shuffle()]
        self.shoe.shuffle(self._seed(), self._mixed_in)
        self.shuffles += 1
        self.shuffle_due = False

    def play_hand(self, players: Sequence[Player]) -> None:
        if not self.rules.hole_card:
            self.hit(self.shoe.draw())  # even with no hand to beat: insurance may ride on it
        if self.rules.dealer_always_draws or any(
            self._decided(hand) is None for player in players for hand in player.hands
        ):
            hand = self.hand
            while dealer_hits(hand.total, hand.is_soft, self.rules.hit_soft_17, self.hit_limit):
                self.hit(self.shoe.draw())
        self.stay()

    def _decided(self, hand: Hand) -> Outcome | None:
        """Return the outcome of a hand that no draw by the dealer can change."""
        if hand.is_bust:
            return Outcome.BUST
        if self.rules.blackjacks and hand.is_natural:
            return Outcome.PUSH if self.has_blackjack else Outcome.BLACKJACK
        # With no peek, a blackjack meets hands that have doubled, split or surrendered.
        return Outcome.LOSE if self.has_blackjack else hand.outcome

    def _showdown(self, hand: Hand) -> Outcome:
        total = self.hands[0].total
        if total > 21 or hand.total > total:
            return Outcome.WIN
        return Outcome.PUSH if hand.total == total else Outcome.LOSE

    def settle(self, player: Player) -> None:
        net = 0
        for hand in player.hands:
            hand.done = True
            hand.outcome = self._decided(hand) or self._showdown(hand)
            if hand.outcome is Outcome.BLACKJACK:
                hand.winnings = hand.bet * _FOR_A_BLACKJACK[self.rules.blackjack_pays] // CHIP
            else:
                hand.winnings = hand.bet * _HUNDREDTHS_WON[hand.outcome] // CHIP
            net += hand.winnings
        if player.insurance:
            net += insurance_winnings(player.insurance, self.has_blackjack)
        player.money += player.stake
        if net > 0 and player.money + net > MAX_MONEY:
            player.withheld = min(net, player.money + net - MAX_MONEY)
        player.net = net - player.withheld
        player.money += player.net

    def end_round(self) -> None:
        self.shoe.end_round()
        if self.rules.shuffle_every_round:
            self.retire_shoe(Ending.EVERY_ROUND)
        elif self.shoe.needs_shuffle:
            self.retire_shoe(Ending.CUT)

    def retire_shoe(self, why: Ending) -> None:
        """Bring a full shoe, to be shuffled once the next bets are in."""
        if self.shuffle_due:
            return
        if self._mixed_in is not None:
            self._retired = (self.shoe, self._seed(), self._mixed_in, why)
        self.shoe, self._mixed_in, self.shuffle_due = self._new_shoe(), None, True

    def take_proof(self) -> Proof | None:
        """Hand over the proof of the shoe retired last, once. Snapshots do not keep it."""
        retired, self._retired = self._retired, None
        return None if retired is None else Proof.of(*retired)

    def __repr__(self) -> str:
        if not self.hands:
            return "<Dealer>"
        # A log of a round in play must not give the hole card away.
        return f"<Dealer, {self.hand}>" if self.hand.done else f"<Dealer, showing {self.upcard}>"

    def house_state(self) -> DealerState:
        return DealerState(
            rules=self.rules,
            container=self.container_name,
            secret=self._secret.hex(),
            shoe=self.shoe.state(),
            dealer=pack(self.hand.cards),
            shuffles=self.shuffles,
            shuffle_due=self.shuffle_due,
            mixed_in=self._mixed_in,
        )

    @staticmethod
    def from_house_state(state: DealerState) -> "Dealer":
        container = CONTAINERS[state.container]
        shoe = Shoe.from_state(state.shoe, container())
        dealer = Dealer(state.rules, container, bytes.fromhex(state.secret), shoe)
        dealer.shuffles, dealer.shuffle_due = state.shuffles, state.shuffle_due
        dealer._mixed_in = state.mixed_in
        dealer.hands = [Hand(unpack(state.dealer))] if state.dealer else []
        return dealer
