"""What a table remembers of one person, during their seat and for a while after it."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.casino.table.decisions import Decision


class Notice(StrEnum):
    """Something that befell a player, which the table must say."""

    LEFT = "left"
    REMOVED = "removed"
    BROKE = "broke"
    STAKED_ELSEWHERE = "staked elsewhere"  # so only broke for now
    MISSED_TURNS = "missed turns"
    MISSED_ROUNDS = "missed rounds"
    FORCED_BET = "forced bet"
    BET_DROPPED = "bet dropped"
    BET_TOO_LATE = "bet too late"  # for its season


@dataclass(frozen=True, slots=True)
class Turn:
    question: int  # the game's decision when it was asked
    ping_ms: int
    due_ms: int
    shared: bool = False  # on the one clock of a round played together


@dataclass(frozen=True, slots=True)
class Bet:
    amount: int
    id: str  # of its interaction, which the shuffle mixes in
    lucky_word: str = ""


@dataclass(frozen=True, slots=True)
class Tap:
    button: str
    spot: list[int]  # the round or the hand that it was for
    at_ms: int


@dataclass(slots=True)
class Guest:
    name: str
    handle: str
    last_bet: int = 0
    last_round: int = 0  # the last that they were dealt into
    missed_turns: int = 0
    missed_rounds: int = 0
    timed_out_in: int = 0  # a round
    notice: Notice | None = None
    notice_round: int = 0  # shown for as long as this round is
    waiting_bet: Bet | None = None  # made in mid-round, and not yet staked
    tap: Tap | None = None
    turn: Turn | None = None
    hint: str = ""  # for the choice now before them
    hinted_in: int = 0  # the last round in which they took one
    decisions: list[Decision] = field(default_factory=list)

    @property
    def is_a_no_show(self) -> bool:
        return bool(self.missed_rounds and not self.last_bet)
