"""What everyone at the table can see: no hole card, no order of the shoe, no seed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from game.cards.card import Card, count_values
from game.cards.hand import Hand, Outcome, best_total
from game.dealer import Dealer, insurance_winnings
from game.legality import legal_moves, offered_moves
from game.player import Player
from game.rules import Move, Rules
from game.words import Phrase, phrase

if TYPE_CHECKING:
    from game.blackjack import Blackjack


class Phase(StrEnum):
    BETTING = "betting"
    INSURANCE = "insurance"
    PLAYING = "playing"
    FINISHED = "finished"  # the cards stay on the table until the next bet

    @property
    def in_round(self) -> bool:
        return self in ("insurance", "playing")


@dataclass(frozen=True)
class HandView:
    cards: tuple[Card, ...]
    total: int
    soft: bool
    blackjack: bool
    bet: int
    doubled: bool
    outcome: Outcome | None
    winnings: int
    to_act: bool

    @staticmethod
    def of(hand: Hand, rules: Rules, to_act: bool = False) -> "HandView":
        return HandView(
            cards=tuple(hand.cards),
            total=hand.total,
            soft=hand.is_soft,
            blackjack=rules.blackjacks and hand.is_natural,
            bet=hand.bet,
            doubled=hand.doubled,
            outcome=Outcome.BUST if hand.is_bust else hand.outcome,
            winnings=hand.winnings,
            to_act=to_act,
        )

    @property
    def score_in_words(self) -> Phrase:
        """The total as a player says it."""
        if self.blackjack:
            return phrase("Blackjack")
        if self.soft and len(self.cards) > 1 and self.total < 21:
            return phrase("soft {total}", total=self.total)
        return Phrase("{total}", {"total": self.total})

    @property
    def score(self) -> str:
        return str(self.score_in_words)


@dataclass(frozen=True)
class SeatView:
    id: int
    money: int
    bet: int
    insurance: int | None  # None while the offer is open
    insurance_won: int  # or lost; 0 until the dealer has peeked, or drawn a second card
    hands: tuple[HandView, ...]
    net: int | None
    withheld: int
    leaving: bool

    @staticmethod
    def of(player: Player, rules: Rules, to_act: bool, peeked: bool | None) -> "SeatView":
        """`peeked` is whether the dealer has a blackjack, once that is public."""
        return SeatView(
            id=player.id,
            money=player.money,
            bet=player.bet,
            insurance=player.insurance,
            insurance_won=0
            if peeked is None
            else insurance_winnings(player.insurance or 0, peeked),
            hands=tuple(
                HandView.of(hand, rules, to_act and hand is player.hand) for hand in player.hands
            ),
            net=player.net,
            withheld=player.withheld,
            leaving=player.leaving,
        )


@dataclass(frozen=True)
class GameView:
    rules: Rules
    phase: Phase
    rounds_dealt: int
    decision: int
    dealer: HandView  # the upcard alone while the round is on
    seats: tuple[SeatView, ...]
    turn: int | None
    legal_moves: tuple[Move, ...]  # for anyone who is to act
    cards_left: int
    shuffles: int
    shuffle_due: bool
    commitment: str

    @property
    def face_down(self) -> bool:
        """Whether a hole card lies beside the dealer's upcard."""
        return self.phase.in_round and self.rules.hole_card

    @staticmethod
    def of(game: "Blackjack") -> "GameView":
        dealer, rules, to_act = game.dealer, game.rules, game.to_act
        shown = Hand([dealer.upcard]) if game.phase.in_round else dealer.hand
        moves = {move for player in to_act for move in legal_moves(player, rules)}
        unknown = game.phase is Phase.INSURANCE or (game.phase.in_round and not rules.hole_card)
        peeked = None if unknown else dealer.has_blackjack
        return GameView(
            rules=rules,
            phase=game.phase,
            rounds_dealt=game.rounds_dealt,
            decision=game.decision,
            dealer=HandView.of(shown, rules),
            seats=tuple(SeatView.of(each, rules, each in to_act, peeked) for each in game.players),
            turn=game.turn.id if game.turn else None,
            legal_moves=tuple(move for move in offered_moves(rules) if move in moves),
            cards_left=len(dealer.shoe),
            shuffles=dealer.shuffles,
            shuffle_due=dealer.shuffle_due,
            commitment=dealer.commitment,
        )


@dataclass(frozen=True)
class Position:
    """One decision as the coach sees it. Cards are values, 1 for an ace."""

    hand: tuple[int, ...]
    upcard: int
    unseen: tuple[int, ...]  # how many of each value, any hole card among them
    discards: tuple[int, ...]  # what would refill the shoe
    moves: tuple[Move, ...]  # none while insurance is the question
    hands_held: int = 1

    @property
    def total(self) -> int:
        return best_total(sum(self.hand), 1 in self.hand)

    @property
    def is_soft(self) -> bool:
        return self.total != sum(self.hand)

    @staticmethod
    def of(player: Player, dealer: Dealer, moves: tuple[Move, ...]) -> "Position":
        return Position(
            hand=tuple(card.value for card in player.hand.cards),
            upcard=dealer.upcard.value,
            unseen=count_values([*dealer.shoe, *dealer.hand.cards[1:]]),
            discards=count_values(dealer.shoe.discards),
            moves=moves,
            hands_held=len(player.hands),
        )
