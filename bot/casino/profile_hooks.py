"""Where one feature tells a player's profile, which is another, what they have done."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.casino.hooks import Hook
from bot.casino.requests import Request
from bot.casino.settings import Settings
from bot.casino.table.hooks import NEWS
from bot.store.transaction import Transaction
from game.words import Phrase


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
