"""What a season ranks and when it ends, and what is shown of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.casino import access, audit_log, days, hooks, settings
from bot.casino.audit_log import Act, Details
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.features.seasons import queries
from bot.features.seasons.queries import Placing
from bot.ids import Action, Offer
from bot.store import chores, rankings, seasons, servers, tables, wallets
from bot.store.chores import Chore
from bot.store.rankings import Measure, Ranking
from bot.store.retention import DAY_MS
from bot.store.seasons import Season, Stage
from bot.store.transaction import Transaction
from game.words import phrase

_TOO_LATE = phrase("That season is already ending, or over.")


class Podium(NamedTuple):
    season: Season
    rows: list[Placing]
    more: bool  # whether a later season is over too


class Outlook(NamedTuple):
    """Of the season under way."""

    season: Season
    ranking: Ranking
    next_measure: Measure
    anyone_placed: bool


def locked(tx: Transaction, guild_id: int) -> Season:
    servers.settings(tx, guild_id, lock=True)
    return seasons.current(tx, guild_id)


def _save(tx: Transaction, season: Season) -> None:
    queries.save(tx, season)
    chores.ask(tx, Chore(chores.Kind.SEASON, season.guild_id, season.guild_id))


def measure_of(server: Settings) -> Measure:
    return "worth" if server.season_measure == "worth" else "net"


def ranking_of(season: Season, server: Settings) -> Ranking:
    return Ranking(season.measure, max(server.season_rounds, 1))


def month_end_ms(zone: ZoneInfo, at_ms: int) -> int:
    today = datetime.fromtimestamp(at_ms // 1000, zone).date()
    first_of_next = (today.replace(day=1) + timedelta(days=32)).replace(day=1)
    return days.ends_ms(zone, days.number(zone, at_ms) + (first_of_next - today).days - 1)


@hooks.on_settings
def schedule(tx: Transaction, request: Request, old: Settings, new: Settings) -> None:
    """Give the season its end, move it or take it away, when the settings for that change."""
    if all(getattr(old, k) == getattr(new, k) for k in ("monthly", "season_channel", "timezone")):
        return
    season = locked(tx, request.place.guild_id)
    if season.stage != Stage.OPEN:
        return
    if not new.monthly:
        season.ends_ms = 0
    elif season.ends_ms:  # on the same date, though the month may differ between the two zones
        moved_ms = days.ends_ms(new.zone, days.number(old.zone, season.ends_ms - 1))
        season.ends_ms = moved_ms if moved_ms > request.now_ms else season.ends_ms  # never at once
    else:
        season.ends_ms = month_end_ms(new.zone, request.now_ms)
    season.locale = settings.public_locale(tx, request)
    _save(tx, season)


@hooks.on_settings
def choose_measure(tx: Transaction, request: Request, old: Settings, new: Settings) -> None:
    """Apply a new measure to a season that nobody has played in. Any other keeps its own."""
    if old.chosen.get("season_measure") == new.chosen.get("season_measure"):
        return
    season = locked(tx, request.place.guild_id)
    if season.stage == Stage.OPEN and not queries.anyone_played(tx, season.guild_id):
        season.measure = measure_of(new)
        queries.save(tx, season)


@hooks.on_forget
@contextmanager
def forget(tx: Transaction, request: Request) -> Iterator[None]:
    """Take back the user's roles, and keep their losses for any wallet that they open later."""
    yield
    for wallet in wallets.all_of(tx, request.user_id, lock=True):
        if wallet.scope != wallet.user_id and not tables.get(tx, wallet.scope, lock=False):
            queries.keep_loss(tx, wallet)
    for guild_id in queries.give_up_crowns(tx, request.user_id):
        chores.ask(tx, Chore(chores.Kind.CROWN, guild_id, guild_id))


def outlook(tx: Transaction, request: Request) -> Outlook:
    access.check_in_server(request)
    guild_id = request.place.guild_id
    season, server = seasons.current(tx, guild_id), settings.of_server(tx, guild_id)
    ranking = ranking_of(season, server)
    leader = rankings.ranked(tx, guild_id, ranking, request.now_ms, 0, 1)
    return Outlook(season, ranking, measure_of(server), bool(leader))


def outlook_to_end(tx: Transaction, request: Request) -> Outlook:
    now = outlook(tx, request)
    if now.season.stage != Stage.OPEN:
        raise RefusedError(_TOO_LATE)
    return now


def end(tx: Transaction, request: Request, number: int) -> None:
    season = locked(tx, request.place.guild_id)
    if (season.number, season.stage) != (number, Stage.OPEN):
        raise RefusedError(_TOO_LATE)
    season.stage, season.ends_ms = Stage.SETTLING, request.now_ms
    season.channel_id, season.locale = request.place.channel_id, settings.public_locale(tx, request)
    _save(tx, season)
    audit_log.record(tx, request, Details(Act.END_SEASON, season=number))


def end_if_due(tx: Transaction, guild_id: int, now_ms: int) -> None:
    season = locked(tx, guild_id)
    if season.stage != Stage.OPEN or not season.ends_ms:
        return
    server = settings.of_server(tx, guild_id)
    # An end that no change of time zone explains was set by a clock that was ahead.
    if season.ends_ms > month_end_ms(server.zone, now_ms + 2 * DAY_MS) + 2 * DAY_MS:
        season.ends_ms = month_end_ms(server.zone, now_ms)
    if season.ends_ms <= now_ms:
        season.stage, season.ends_ms = Stage.SETTLING, now_ms
        season.channel_id, season.locale = server.season_channel, server.language or season.locale
    queries.save(tx, season)


def podium(tx: Transaction, request: Request, number: int) -> Podium:
    access.check_in_server(request)
    guild_id = request.place.guild_id
    over = seasons.current(tx, guild_id).podiums
    if number > over:
        raise RefusedError(
            phrase("Season {number} hasn't ended here.", number=number),
            Offer(phrase("This season"), Action.SEASON, (0,)),
        )
    rows = queries.podium(tx, guild_id, number)
    return Podium(queries.get(tx, guild_id, number), rows, number < over)
