"""What the game refuses. Each message is fit to show a player, and a refusal changes nothing."""

from game.words import Phrase, phrase


class BlackjackError(Exception):
    """Base of every refusal. `str()` is in English; `phrase` can be put into other languages."""

    def __init__(self, *args: object) -> None:
        self.phrase = next((each for each in args if isinstance(each, Phrase)), None)
        super().__init__(*(str(each) if each is self.phrase else each for each in args))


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
    """Something stored is damaged."""


class NewerStateError(BlackjackError):
    """Something was stored by a later release, which alone may change it."""

    def __init__(self) -> None:
        super().__init__(
            phrase(
                "A newer version of this bot saved that, so I have left it just as it is. "
                "Try again in a minute; if this goes on, ask the bot's owner to upgrade it."
            )
        )


class NotTextError(BlackjackError):
    """The file is not text in any of the usual encodings."""


class MalformedProofError(BlackjackError):
    """The file is not a shuffle proof."""


class FalseProofError(BlackjackError):
    """The proof disagrees with what its seed produces."""
