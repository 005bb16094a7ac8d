"""The daily challenge: one try at the day's ten hands, its score, its streak and its board."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.casino import access, days, hooks, settings, streaks
from bot.casino.hooks import Deed, Fact, Feat, Round, on_played
from bot.casino.markup import countdown
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.casino.table.frame import Frame
from bot.features.challenge import queries, tries
from bot.features.challenge.deals import PERFECT
from bot.features.challenge.queries import Try
from bot.ids import HOME, Action, Offer
from bot.store import cooldowns, eligibility
from bot.store.retention import DAY_MS
from bot.store.transaction import Transaction
from game import Rules
from game.words import phrase, plural

ON_THE_BOARD = 10
SPENT_MS = 3 * DAY_MS  # longer than any day can be made to last by changing time zone
TODAYS = Offer(phrase("Today's challenge"), Action.CHALLENGE, style="success")


class Place(NamedTuple):
    number: int
    of: int


class Standing(NamedTuple):
    """Where one person is with one day's challenge."""

    day: int
    today: int
    next_ms: int  # when today ends
    rules: Rules
    go: Try | None
    place: Place | None  # of a finished try, in a server
    streak: int


class Board(NamedTuple):
    mine: Standing
    scores: dict[int, int]  # by user, best first
    in_doubt: list[int]


def _server(tx: Transaction, request: Request) -> tuple[Settings, int]:
    """Check that they may play, and return the settings with today's number."""
    server = access.check_may_play(tx, request, for_bankroll=False)
    if not server.challenge:
        raise RefusedError(phrase("The daily challenge is turned off in this server."), HOME)
    return server, days.number(server.zone, request.now_ms)


def _day_to_play(tx: Transaction, request: Request, today: int) -> int:
    """An unfinished try comes first until the next day ends, in this time zone or its own."""
    for day in (today - 2, today - 1, today + 1):
        go = queries.try_of(tx, request.place.guild_id, day, request.user_id)
        if go and not go.is_finished and (day >= today - 1 or request.now_ms < go.ends_ms + DAY_MS):
            return day
    return today


def standing(tx: Transaction, request: Request, day: int | None = None) -> Standing:
    """With no day, it is the one that they can play."""
    (server, today), guild_id = _server(tx, request), request.place.guild_id
    day = day or _day_to_play(tx, request, today)
    go, place = queries.try_of(tx, guild_id, day, request.user_id), None
    if go and go.is_finished and not request.place.personal:
        place = Place(*queries.place_of(tx, guild_id, day, request.now_ms, go.score))
    deal = queries.deal_of(tx, guild_id, day)
    rules = deal.rules if deal else tries.rules_of(server)
    streak = _streak(tx, server, guild_id, request.user_id, today)
    return Standing(day, today, days.ends_ms(server.zone, today), rules, go, place, streak)


def finished(tx: Transaction, request: Request, day: int) -> tuple[Standing, Try]:
    found = standing(tx, request, day)
    if not (found.go and found.go.streak):  # which a duel's has not
        raise RefusedError(phrase("I have no score of yours for that day."), TODAYS)
    return found, found.go


def board(tx: Transaction, request: Request, day: int) -> Board:
    access.check_in_server(request)
    mine, guild_id = standing(tx, request, day), request.place.guild_id
    if day > mine.today + 1:  # it would be a duel's
        raise RefusedError(phrase("That challenge is over."), TODAYS)
    scores = queries.best_scores(tx, guild_id, day, request.now_ms, ON_THE_BOARD)
    return Board(mine, scores, eligibility.in_doubt(tx, guild_id, scores, request.now_ms))


def rules_to_deal(tx: Transaction, request: Request, day: int) -> Rules | None:
    """Check that they may play this day, and return its rules if its hands are still to choose."""
    server = _check_open(tx, request, day)
    return None if queries.deal_of(tx, request.place.guild_id, day) else tries.rules_of(server)


def _check_open(tx: Transaction, request: Request, day: int) -> Settings:
    server, today = _server(tx, request)
    if day != today and day != _day_to_play(tx, request, today):
        raise RefusedError(phrase("That challenge is over."), TODAYS)
    return server


def next_hand(tx: Transaction, request: Request, day: int, number: int) -> Frame:
    server, guild_id = _check_open(tx, request, day), request.place.guild_id
    if (deal := queries.deal_of(tx, guild_id, day)) is None:
        raise RefusedError(phrase("That took me too long. Please click again."))
    go = queries.try_of(tx, guild_id, day, request.user_id) or _begin(tx, request, server, day)
    return tries.deal_next(tx, request, go, deal, number, is_duel=False)


def _begin(tx: Transaction, request: Request, server: Settings, day: int) -> Try:
    """Spend the day's try. That is noted under a keyed hash, so `forget-me` gives no second."""
    guild_id, user_id, now_ms = request.place.guild_id, request.user_id, request.now_ms
    if cooldowns.take(tx, f"challenge {day} in {guild_id} by {user_id}", now_ms, SPENT_MS):
        raise RefusedError(
            phrase(
                "You've had today's try. The next challenge opens {when}.",
                when=countdown(days.ends_ms(server.zone, day)),
            ),
            HOME,
        )
    if not request.place.personal:
        eligibility.note(tx, guild_id, {user_id: request.name}, now_ms)
    go = Try(guild_id, day, user_id, now_ms, ends_ms=days.ends_ms(server.zone, day))
    queries.add_try(tx, go)
    return go


def _streak(tx: Transaction, server: Settings, guild_id: int, user_id: int, day: int) -> int:
    """Return the run of days that still stands on this one."""
    if (last := queries.last_finished(tx, guild_id, user_id)) is None:
        return 0
    # As with the daily, a change of zone never shortens the time that a streak has.
    last_day = max(last.contest, days.number(server.zone, max(last.ends_ms - 1, 0)))
    return last.streak if streaks.is_unbroken(tx, server.zone, last_day, day) else 0


@on_played
def _mark(tx: Transaction, played: Round) -> list[str]:
    if (go := tries.mark(tx, played, is_duel=False)) is None:
        return []
    server = settings.of_server(tx, go.guild_id)
    go.streak = _streak(tx, server, go.guild_id, go.user_id, go.contest) + 1
    queries.save_try(tx, go)
    feat = Feat(go.guild_id, go.user_id, Deed.PERFECT_CHALLENGE, played.now_ms)
    return hooks.report(tx, feat) if go.score == PERFECT else []


@hooks.facts_of
def _facts(tx: Transaction, request: Request, user_id: int) -> Iterator[Fact]:
    guild_id = request.place.guild_id
    server = settings.of_server(tx, guild_id)
    streak = _streak(tx, server, guild_id, user_id, days.number(server.zone, request.now_ms))
    if server.challenge and streak:
        yield Fact(phrase("Challenge streak"), plural("{count} day", "{count} days", streak))
