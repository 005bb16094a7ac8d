"""What an action did, for whoever keeps the books. Set `Blackjack.on_event` to hear of it."""

from dataclasses import dataclass

from game.cards.card import pack
from game.cards.hand import HandState
from game.dealer import Dealer
from game.player import Player
from game.proof import Proof


@dataclass(frozen=True, slots=True)
class Staked:
    player_id: int
    round: int
    amount: int  # negative when a bet is lowered or taken back


@dataclass(frozen=True, slots=True)
class Settled:
    """One player's part in a finished round."""

    player_id: int
    round: int
    dealer: str  # packed
    hands: list[HandState]
    bet: int
    stake: int  # everything that they put up, which comes back with `net`
    net: int
    insurance: int = 0
    withheld: int = 0

    @staticmethod
    def of(player: Player, dealer: Dealer, round_number: int) -> "Settled":
        return Settled(
            player_id=player.id,
            round=round_number,
            dealer=pack(dealer.hand.cards),
            hands=[hand.state() for hand in player.hands],
            bet=player.bet,
            stake=player.stake,
            net=player.net or 0,
            insurance=player.insurance or 0,
            withheld=player.withheld,
        )


@dataclass(frozen=True, slots=True)
class ShoeRetired:
    last_round: int
    proof: Proof


Event = Staked | Settled | ShoeRetired
