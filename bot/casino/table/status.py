"""What a table is waiting for, or why it has closed."""

from dataclasses import dataclass
from enum import StrEnum


class Closed(StrEnum):
    ENDED = "ended"
    IDLE = "idle"
    TOURNAMENT_OVER = "tournament over"
    SEASON_OVER = "season over"
    CANCELLED = "cancelled"  # its event
    SETTINGS = "settings"  # which no longer allow it
    CHANNEL = "channel"  # which is no longer one for play
    GONE = "gone"  # its channel or server was deleted
    SET_ASIDE = "set aside"


class Wait(StrEnum):
    IDLE = "idle"
    BETS = "bets"
    DECISION = "decision"


@dataclass(frozen=True, slots=True)
class Idle:
    """When the table closes, unless there has been more play by then."""

    progress: int
    until_ms: int
