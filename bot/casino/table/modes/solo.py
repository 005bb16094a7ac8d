"""A table for one, who plays for their bankroll whenever they like."""

from dataclasses import dataclass
from typing import ClassVar

from bot.casino.table.modes.mode import Mode
from bot.casino.table.table import Table
from game.words import Phrase, phrase


@dataclass
class Solo(Mode):
    name: ClassVar[str] = "solo"
    has_a_clock: ClassVar[bool] = False
    hand_in_play: ClassVar[Phrase] = phrase(
        "Finish your solo hand first. `/blackjack play`, where you began it, brings it back."
    )

    def may_be_varied(self, table: Table) -> bool:
        return False
