"""What the game refuses. Each message is fit to show a player, and a refusal changes nothing."""


class BlackjackError(Exception):
    """Base of every refusal."""


class BetError(BlackjackError):
    """The amount cannot be read, or cannot be bet now."""


class IllegalMoveError(BlackjackError):
    """The move is out of turn or against the rules."""


class SeatError(BlackjackError):
    """The table is full, or the player is not at it."""


class RulesError(BlackjackError, ValueError):
    """The rules contradict themselves or pass a limit."""


class PositionError(BlackjackError):
    """The cards described could not be on a table."""


class SnapshotError(BlackjackError):
    """A stored game is damaged, or was written by a newer release."""


class MalformedProofError(BlackjackError):
    """The file is not a shuffle proof."""


class FalseProofError(BlackjackError):
    """The proof disagrees with what its seed produces."""
