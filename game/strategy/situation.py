"""A hand against an upcard, named as a strategy chart names it."""

from typing import NamedTuple

from game.rules import Move
from game.view import Position
from game.words import Phrase, phrase


class Situation(NamedTuple):
    kind: str  # "hard", "soft", "pair", or "any" where the hand does not matter
    number: int  # the total, or for a pair the value of each card, 1 for an ace
    upcard: int

    @staticmethod
    def of(position: Position) -> "Situation":
        """Name a position. A pair that cannot be split is just its total."""
        if Move.SPLIT in position.moves:
            return Situation("pair", position.hand[0], position.upcard)
        return Situation("soft" if position.is_soft else "hard", position.total, position.upcard)

    @staticmethod
    def from_key(key: str) -> "Situation":
        kind, number, _, upcard = key.split()
        return Situation(kind, int(number), int(upcard))

    @property
    def row(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def key(self) -> str:
        """Such as `hard 16 v 10`. It is stored, so its form never changes."""
        return f"{self.row} v {self.upcard}"

    @property
    def name(self) -> Phrase:
        upcard = phrase("an ace") if self.upcard == 1 else self.upcard
        if self.kind == "any":
            return phrase("any hand against {upcard}", upcard=upcard)
        if self.kind == "hard":
            return phrase("hard {total} against {upcard}", total=self.number, upcard=upcard)
        if self.kind == "soft":
            return phrase("soft {total} against {upcard}", total=self.number, upcard=upcard)
        if self.number == 1:
            return phrase("a pair of aces against {upcard}", upcard=upcard)
        return phrase("a pair of {value}s against {upcard}", value=self.number, upcard=upcard)
