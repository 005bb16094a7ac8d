"""A private table that deals one person their ten hands, and stakes nothing that lasts."""

from dataclasses import dataclass, field
from typing import ClassVar

from bot.casino.requests import RefusedError
from bot.casino.table.modes.mode import Buttons, Mode, Moment
from bot.casino.table.table import Table
from bot.features.challenge.deals import HANDS, shoe_of
from bot.features.challenge.ids import Step
from bot.ids import Action, Offer
from game.words import Phrase, phrase


@dataclass
class TenHands(Mode):
    name: ClassVar[str] = "ten hands"
    for_bankroll: ClassVar[bool] = False
    shows_chips: ClassVar[bool] = False
    has_a_clock: ClassVar[bool] = False

    contest: int = 0  # the day of a challenge, or the id of a duel
    is_duel: bool = False
    seeds: list[str] = field(default_factory=list)  # of the shoes that are still to come

    @property
    def number(self) -> int:
        """Which of the ten is on the table."""
        return HANDS - len(self.seeds)

    def may_be_varied(self, table: Table) -> bool:
        return False

    def on_deal(self, table: Table) -> None:
        if not self.seeds:
            raise RefusedError(phrase("That was the last hand."))
        dealer = table.game.dealer
        dealer.shoe, dealer.shuffle_due = shoe_of(self.seeds.pop(0), dealer.rules), False

    def headline(self, table: Table, now: Moment) -> Phrase | None:
        if not table.last_round:
            return None
        if net := table.last_round[0].net:
            return phrase("You win") if net > 0 else phrase("You lose")
        return phrase("You break even")

    def round_label(self, table: Table) -> Phrase:
        if self.is_duel:
            return phrase("Duel, {number} of {all}", number=self.number, all=HANDS)
        return phrase("Challenge, {number} of {all}", number=self.number, all=HANDS)

    def prompt(self, table: Table, now: Moment) -> Phrase | None:
        if not self.seeds:
            return phrase("That was the last hand.")
        return (
            None
            if self.is_duel
            else phrase("Only your decisions score. Your marks come at the end.")
        )

    def buttons(self, table: Table, now: Moment) -> Buttons:
        """More lies where the moves were, and Next where More will be."""
        if self.seeds:
            step = Step.DUEL_HAND if self.is_duel else Step.HAND
            onward = Offer(phrase("Next"), step, (self.contest, self.number + 1), "success")
        elif self.is_duel:
            onward = Offer(phrase("See the duel"), Step.DUEL_PAGE, (self.contest,), "success")
        else:
            onward = Offer(phrase("See my score"), Step.SCORE, (self.contest,), "success")
        return [Offer(phrase("More"), Action.MORE, (now.table_id,))], [onward]

    def closing_buttons(self, table: Table, now: Moment) -> Buttons:
        return self.buttons(table, now)
