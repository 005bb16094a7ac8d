"""What a setting's declaration is made of. Its place in the panel, option and words follow."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple

from bot.casino import markup
from game import CHIP
from game.words import Chips, Phrase, phrase, plural

ON, OFF = phrase("on"), phrase("off")


class Page(IntEnum):
    """Of the panel. Buttons carry the numbers."""

    GAME = 1
    CHIPS = 2
    ACCESS = 3
    PACE = 4
    COMPETITIONS = 5


class Binds(Enum):
    """When a setting stops a member from opening a table with something else."""

    ONCE_CHOSEN = auto()  # even at its default value, while settings are enforced
    ONCE_CHANGED = auto()  # from its default value, while settings are enforced
    WHILE_ON = auto()


class Pick(NamedTuple):
    value: object
    label: Phrase | str  # plain text is never translated
    typed: str = ""  # the slash option's value, where that is not the label's English
    note: Phrase | None = None  # what a manager who picks it should know


@dataclass(frozen=True, slots=True)
class OneOf:
    picks: tuple[Pick, ...]

    def pick(self, value: object) -> Pick:
        return next((each for each in self.picks if each.value == value), Pick(value, str(value)))

    def words(self, value: object) -> object:
        label = self.pick(value).label
        return f"`{label}`" if isinstance(label, str) else label


SWITCH = OneOf((Pick(True, ON), Pick(False, OFF)))


@dataclass(frozen=True, slots=True)
class Number:
    """A whole number as it is typed, which is stored multiplied by `scale`."""

    least: int
    most: int
    scale: int = 1
    unit: Callable[[int], object] = int
    zero: Phrase | None = None  # what 0 means, if not a number

    def words(self, value: int) -> object:
        return self.zero if self.zero and not value else self.unit(value // self.scale)


def chips(zero: Phrase | None = None) -> Number:
    return Number(0 if zero else 1, 1_000_000_000, CHIP, lambda count: Chips(count * CHIP), zero)


def seconds(least: int, most: int) -> Number:
    return Number(least, most, 1, lambda count: plural("{count} second", "{count} seconds", count))


def minutes(least: int, most: int) -> Number:
    return Number(least, most, 60, lambda count: plural("{count} minute", "{count} minutes", count))


@dataclass(frozen=True, slots=True)
class Mentions:
    """Channels or roles: a list of ids, or if `most` is 1, one id or 0."""

    write: Callable[[list[int]], str]
    most: int
    none: Phrase

    @property
    def of_roles(self) -> bool:
        return self.write is markup.roles

    def ids(self, value: int | list[int]) -> list[int]:
        return value if isinstance(value, list) else [value] if value else []

    def words(self, value: int | list[int]) -> object:
        return self.write(self.ids(value)) or self.none


@dataclass(frozen=True, slots=True)
class Zone:
    def words(self, value: str) -> object:
        return f"`{value.replace('_', ' ')}`"


Kind = OneOf | Number | Mentions | Zone


@dataclass(frozen=True, slots=True)
class Setting:
    page: Page
    label: Phrase
    kind: Kind
    help: Phrase | None = None
    commands: tuple[str, ...] = ()  # of `/blackjack-admin`, that have an option for it
    option: str = ""  # its name there, if that is not its key
    binds: Binds | None = None  # None where members never have a say
    managers_only: bool = False  # staff could otherwise appoint others, or silence the log
    default_words: Phrase | None = None  # where the default is more than one value
    # Filled in from the field that it is declared on:
    key: str = ""
    default: Any = None
