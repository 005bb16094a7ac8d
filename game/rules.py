"""What a table allows. The presets are values of one class, played by one engine."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from game.errors import RulesError
from game.money import CHIP, MAX_MONEY, format_chips
from game.words import Chips, Phrase, phrase

MAX_DECKS = 8
MAX_SEATS = 7
MAX_HANDS = 4
BLACKJACK_PAYS = Fraction(3, 2)


class Move(StrEnum):
    STAY = "stay"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


class Insurance(StrEnum):
    TAKE = "insurance"
    DECLINE = "no insurance"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Vary a preset with `dataclasses.replace(VEGAS, decks=6)`."""

    name: str = "Classic"
    decks: int = 5
    seats: int = MAX_SEATS
    shuffle_every_round: bool = False
    min_bet: int = CHIP
    max_bet: int | None = None
    hit_soft_17: bool = False
    blackjacks: bool = False  # a two-card 21 pays extra, and the dealer peeks for one
    insurance: bool = False
    double: bool = False
    max_hands: int = 1  # more than one allows splitting
    surrender: bool = False
    stay_on_21: bool = False
    dealer_always_draws: bool = True  # even when no hand is left to beat
    together: bool = False  # everyone plays at once, drawing in the order of their moves

    def __post_init__(self) -> None:
        for what, number, most in (
            ("decks", self.decks, MAX_DECKS),
            ("seats", self.seats, MAX_SEATS),
            ("hands for each player", self.max_hands, MAX_HANDS),
        ):
            if not 1 <= number <= most:
                raise RulesError(f"A table has 1 to {most} {what}, not {number}.")
        for limit in (self.min_bet, self.max_bet):
            if limit is not None and (limit % CHIP or not CHIP <= limit <= MAX_MONEY):
                raise RulesError(f"Bet limits are whole chips, 1 to {format_chips(MAX_MONEY)}.")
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
PRESETS = {rules.name: rules for rules in (CLASSIC, VEGAS)}
_NAMES = {CLASSIC.name: phrase("Classic"), VEGAS.name: phrase("Vegas")}


def name_of(rules: Rules) -> Phrase | str:
    return _NAMES.get(rules.name, rules.name)
