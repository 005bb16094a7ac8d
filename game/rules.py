"""What a table allows. The presets are values of one class, played by one engine."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from game.errors import RulesError
from game.money import CHIP, MAX_MONEY, format_chips
from game.words import Chips, Phrase, phrase

MAX_DECKS = 8
MAX_SEATS = 7
MAX_HANDS = 4


class Move(StrEnum):
    STAY = "stay"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


class Insurance(StrEnum):
    TAKE = "insurance"
    DECLINE = "no insurance"


class Payout(StrEnum):
    """What a blackjack wins. Each is a whole number of hundredths on a bet of whole chips."""

    THREE_TO_TWO = "3:2"
    SIX_TO_FIVE = "6:5"
    EVEN = "1:1"

    @property
    def ratio(self) -> Fraction:
        return Fraction(self.replace(":", "/"))


class DoubleOn(StrEnum):
    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_OR_ELEVEN = "10-11"


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Vary a preset with `dataclasses.replace(VEGAS, decks=6)`."""

    name: str = "Classic"
    decks: int = 5
    seats: int = MAX_SEATS
    shuffle_every_round: bool = False
    min_bet: int = CHIP
    max_bet: int | None = None
    hit_soft_17: bool = False
    blackjacks: bool = False  # a two-card 21 beats any other hand
    blackjack_pays: Payout = Payout.THREE_TO_TWO
    hole_card: bool = True  # without one there is no peek, and the dealer's second card comes last
    insurance: bool = False
    double: bool = False
    double_on: DoubleOn = DoubleOn.ANY
    double_after_split: bool = True
    max_hands: int = 1  # more than one allows splitting
    surrender: bool = False
    stay_on_21: bool = False
    dealer_always_draws: bool = True  # even when no hand is left to beat
    together: bool = False  # everyone plays at once, drawing in the order of their moves

    def __post_init__(self) -> None:
        for name, kind in (("blackjack_pays", Payout), ("double_on", DoubleOn)):
            if isinstance(given := getattr(self, name), kind):
                continue
            if given not in list(kind):
                choices = ", ".join(f"'{each}'" for each in kind)
                raise RulesError(f"{name} is one of {choices}, not {given!r}.")
            object.__setattr__(self, name, kind(given))  # plain text will do
        for what, number, most in (
            ("decks", self.decks, MAX_DECKS),
            ("seats", self.seats, MAX_SEATS),
            ("hands for each player", self.max_hands, MAX_HANDS),
        ):
            if not 1 <= number <= most:
                raise RulesError(f"A table has 1 to {most} {what}, not {number}.")
        for limit in (self.min_bet, self.max_bet):
            if limit is not None and (limit % CHIP or not CHIP <= limit <= MAX_MONEY):
                raise RulesError(
                    f"Bet limits are whole chips, 1 to {format_chips(MAX_MONEY)}. "
                    "Amounts are in hundredths, so multiply chips by CHIP."
                )
        if self.max_bet is not None and self.max_bet < self.min_bet:
            raise RulesError(
                phrase(
                    "The minimum bet ({least}) is above the maximum bet ({most}).",
                    least=Chips(self.min_bet),
                    most=Chips(self.max_bet),
                )
            )
        if self.insurance and not self.blackjacks:
            raise RulesError("Insurance is a bet on a blackjack, and these rules have none.")
        if self.blackjack_pays is not Payout.THREE_TO_TWO and not self.blackjacks:
            raise RulesError(f"These rules have no blackjack to pay {self.blackjack_pays}.")


CLASSIC = Rules()
VEGAS = Rules(
    name="Vegas",
    blackjacks=True,
    insurance=True,
    double=True,
    max_hands=MAX_HANDS,
    surrender=True,
    stay_on_21=True,
    dealer_always_draws=False,
)
EUROPEAN = replace(
    VEGAS,
    name="European",
    hole_card=False,
    double_on=DoubleOn.NINE_TO_ELEVEN,
    max_hands=2,
    surrender=False,
)
PRESETS = {rules.name: rules for rules in (CLASSIC, VEGAS, EUROPEAN)}
_NAMES = {
    CLASSIC.name: phrase("Classic"),
    VEGAS.name: phrase("Vegas"),
    EUROPEAN.name: phrase("European"),
}


def name_of(rules: Rules) -> Phrase | str:
    return _NAMES.get(rules.name, rules.name)
