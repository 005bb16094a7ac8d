"""What a learner has done so far, and the questions that they have yet to answer."""

from dataclasses import dataclass, field

from game import stored
from game.rules import Rules
from game.strategy.situation import Situation
from game.words import Phrase

MAX_WEAK_SPOTS = 40
_OWED_FOR_A_MISS, _MOST_OWED = 2, 6


@dataclass(slots=True)
class Score:
    asked: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0

    def add(self, right: bool) -> None:
        self.asked += 1
        self.right += right
        self.streak = self.streak + 1 if right else 0
        self.best_streak = max(self.best_streak, self.streak)


@dataclass(frozen=True, slots=True)
class OpenHand:
    rules: Rules
    cards: str  # packed: the learner's two, then the upcard


@dataclass(slots=True)
class PracticeShoe:
    seed: int
    decks: int
    counted: int = 0  # cards whose running count has been answered
    showing: int = 0  # the cards after those; none while the true count is the question


@dataclass(slots=True)
class TrainingRecord:
    moves: Score = field(default_factory=Score)
    running_counts: Score = field(default_factory=Score)
    true_counts: Score = field(default_factory=Score)
    # By situation's key, the right answers still owed. The latest miss is last.
    owed: dict[str, int] = field(default_factory=dict)
    hand: OpenHand | None = None
    last_key: str = ""  # of the hand before, which is not asked twice running
    shoe: PracticeShoe | None = None
    question: int = 0  # counts questions set, so that a late answer can be told apart

    def note_miss(self, situation: Situation) -> None:
        owed = self.owed.pop(situation.key, 0)
        if len(self.owed) >= MAX_WEAK_SPOTS:
            del self.owed[min(self.owed, key=self.owed.__getitem__)]
        self.owed[situation.key] = min(owed + _OWED_FOR_A_MISS, _MOST_OWED)

    def note_right(self, situation: Situation) -> None:
        if self.owed.get(situation.key, 0) > 1:
            self.owed[situation.key] -= 1
        else:
            self.owed.pop(situation.key, None)

    @property
    def weak_spots(self) -> list[Situation]:
        """Those that are owed the most first."""
        return [Situation.from_key(key) for key in sorted(self.owed, key=lambda k: -self.owed[k])]


@dataclass(frozen=True, slots=True)
class Verdict:
    right: bool
    words: Phrase


FORMAT = stored.Format(TrainingRecord)
