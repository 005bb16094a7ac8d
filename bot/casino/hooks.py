"""Every place where a side feature joins in the core's work, so that the core need not name it."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from bot.casino.requests import Request
from bot.casino.settings import Settings
from bot.casino.table.table import Played, Table
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game.words import Phrase

F = TypeVar("F")


class Hook(Generic[F]):
    """A list of functions, to which `@hook` adds one."""

    def __init__(self) -> None:
        self.functions: list[F] = []

    def __call__(self, function: F) -> F:
        self.functions.append(function)
        return function


# Settings, pruning and forget-me

# Entered before a user's tables are locked, and left before their rows are erased.
on_forget = Hook[Callable[[Transaction, Request], AbstractContextManager[None]]]()
# Called each hour with the time, to delete a batch of old rows and say whether it found any.
on_prune = Hook[Callable[[Transaction, int], object]]()
# Called with a server's old and new settings, as a change is saved.
on_settings = Hook[Callable[[Transaction, Request, Settings, Settings], None]]()


# A table's play


class Round(NamedTuple):
    """One player's finished round."""

    guild_id: int
    table: Table
    played: Played
    wallet: Wallet  # with this round counted
    now_ms: int


# Called as each player's round is kept. It returns keys of `NEWS`, to be shown with the result.
on_played = Hook[Callable[[Transaction, Round], Iterable[str]]]()
# Each puts one piece of news into words, given its player's mention.
NEWS: dict[str, Callable[[str], Phrase]] = {}
# Called as someone opens a table or deals a solo hand, for the names of their felt and card back.
look_of = Hook[Callable[[Transaction, Request], tuple[str, str]]]()


def look_for(tx: Transaction, request: Request) -> tuple[str, str]:
    return next((each(tx, request) for each in look_of.functions), ("", ""))


# A player's profile, which is one feature that others report to


class Fact(NamedTuple):
    """One figure on a player's card."""

    label: Phrase
    value: Phrase


class Deed(StrEnum):
    PERFECT_CHALLENGE = "perfect-challenge"
    DUEL_WON = "duel-won"


class Title(StrEnum):
    """Each is the key of the badge that comes with the first of its kind."""

    EVENT = "event-won"
    SEASON = "season-won"


class Feat(NamedTuple):
    guild_id: int  # of the place, as in a request
    user_id: int
    deed: Deed
    now_ms: int


# Called with the user whose card is being drawn, who need not be the one who asked.
facts_of = Hook[Callable[[Transaction, Request, int], Iterable[Fact]]]()
# Called as a feat is done. It returns keys of a table's `NEWS`, to be shown with the result.
on_feat = Hook[Callable[[Transaction, Feat], Iterable[str]]]()


def facts(tx: Transaction, request: Request, user_id: int) -> list[Fact]:
    return [fact for each in facts_of.functions for fact in each(tx, request, user_id)]


def report(tx: Transaction, feat: Feat) -> list[str]:
    return [key for each in on_feat.functions for key in each(tx, feat)]


def title_news(server: Settings, title: Title, times_won: int, player: str) -> list[Phrase]:
    """Announce the badge for a title that has just been won, if it is their first."""
    return [NEWS[title](player)] if times_won == 1 and server.badges and title in NEWS else []
