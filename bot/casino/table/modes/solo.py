"""A table for one, who plays for their bankroll whenever they like."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from bot.casino.place import Funds, Venue
from bot.casino.table.modes.mode import (
    Buttons,
    Mode,
    Moment,
    after_a_round,
    amount_button,
    ways_back,
)
from bot.casino.table.table import Played, Table
from bot.ids import Action, Offer
from game import CHIP
from game.words import Chips, Phrase, phrase

PERSONAL = phrase("This is your personal bankroll. Each server that has added me keeps its own.")


@dataclass
class Solo(Mode):
    name: ClassVar[str] = "solo"
    has_a_clock: ClassVar[bool] = False
    hand_in_play: ClassVar[Phrase] = phrase(
        "Finish your solo hand first. `/blackjack play`, where you began it, brings it back."
    )

    watched_in: int = 0  # the channel of its public message
    unseen: bool = False  # closing it finished a hand, which its player has yet to see

    def may_be_varied(self, table: Table) -> bool:
        return False

    def on_leave(self, table: Table, user_id: int) -> None:
        """Close, so that a hand that a ban or a break has ended is shown before the next bet."""
        table.end()

    def on_close(self, table: Table) -> None:
        self.unseen = any(isinstance(event, Played) for event in table.events)

    def round_label(self, table: Table) -> None:
        return None

    def prompt(self, table: Table, now: Moment) -> Phrase | None:
        if self.unseen:
            return phrase("This hand was left unfinished, so it stayed by itself.")
        bet = _affordable_again(table, now)
        return phrase("**Again** bets {amount}.", amount=Chips(bet)) if bet else None

    def notes(self, table: Table) -> Iterator[Phrase]:
        if table.bank.funds is Funds.PERSONAL and table.game.rounds_dealt == 1:
            yield PERSONAL

    def buttons(self, table: Table, now: Moment) -> Buttons:
        dealt, others = table.game.rounds_dealt, list(after_a_round(table, now))
        if now.refills:
            return others, ways_back(now.refills.values())
        if table.venue is Venue.PRIVATE_ANSWER:  # last, where neither Hit nor Stay was
            others.append(Offer(phrase("Share"), Action.SHARE_ROUND, (now.table_id, dealt)))
        again, money = _affordable_again(table, now), now.money.get(table.starter_id, 0)
        amounts = [c for c in table.quick_bets if c * CHIP != again and c * CHIP <= money]
        stakes = [
            amount_button(chips, Action.SOLO_AGAIN, now.table_id, dealt + 1)
            for chips in amounts or ([] if again else [table.game.rules.min_bet // CHIP])
        ]
        if again:
            numbers = now.table_id, dealt + 1, again // CHIP
            stakes.insert(0, Offer(phrase("Again"), Action.SOLO_AGAIN, numbers, "success"))
        return [Offer(phrase("Bet…"), Action.SOLO, (now.table_id,), "primary"), *others], stakes

    def closing_buttons(self, table: Table, now: Moment) -> Buttons:
        """A bet opens the next table, so its player need not know that this one has closed."""
        return self.buttons(table, now)


def _affordable_again(table: Table, now: Moment) -> int:
    bets = (result.bet for result in table.last_round if result.bet <= now.money[result.player_id])
    return next(bets, 0)
