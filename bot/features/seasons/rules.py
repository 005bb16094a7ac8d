"""End a season: let its hands finish, keep its podium, then start every bankroll afresh.

No bet is taken meanwhile, so each stake is settled in the season that it came from.
"""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.casino import access, audit_log, hooks, settings
from bot.casino.audit_log import Act, Details
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.casino.table.frame import Frame
from bot.casino.table.lifecycle import at_tables_of
from bot.casino.table.loaded import LoadedTable
from bot.casino.table.status import Closed
from bot.store import aliases, chores, ledger, rankings, seasons, servers, wallets
from bot.store.chores import Chore
from bot.store.seasons import Placing, Season, Stage
from bot.store.transaction import Transaction
from game.words import phrase

GRACE_MS = 120_000  # for the hands in play
_ARCHIVED = 10
_BATCH = 500


class Podium(NamedTuple):
    number: int
    ended_ms: int
    rows: list[Placing]
    more: bool  # whether a later season is over too


def _locked(tx: Transaction, guild_id: int) -> Season:
    servers.settings(tx, guild_id, lock=True)
    return seasons.current(tx, guild_id)


def _save(tx: Transaction, season: Season) -> None:
    seasons.save(tx, season)
    chores.ask(tx, Chore(chores.Kind.SEASON, season.guild_id, season.guild_id))


def month_end_ms(now_ms: int) -> int:
    first = datetime.fromtimestamp(now_ms // 1000, UTC).replace(day=1, hour=0, minute=0, second=0)
    return int((first + timedelta(days=32)).replace(day=1).timestamp()) * 1000


@hooks.on_settings
def schedule(tx: Transaction, request: Request, old: Settings, new: Settings) -> None:
    """Give the season its end, or take it away, when the settings for that change."""
    if (old.monthly, old.season_channel) == (new.monthly, new.season_channel):
        return
    season = _locked(tx, request.place.guild_id)
    if season.stage == Stage.OPEN:
        season.ends_ms = month_end_ms(request.now_ms) if new.monthly else 0
        season.locale = settings.public_locale(tx, request)
        _save(tx, season)


def number_to_end(tx: Transaction, request: Request) -> int:
    season = seasons.current(tx, request.place.guild_id)
    if season.stage != Stage.OPEN:
        raise RefusedError(phrase("That season is already ending, or over."))
    return season.number


def end(tx: Transaction, request: Request, number: int) -> None:
    season = _locked(tx, request.place.guild_id)
    if (season.number, season.stage) != (number, Stage.OPEN):
        raise RefusedError(phrase("That season is already ending, or over."))
    season.stage, season.ends_ms = Stage.SETTLING, request.now_ms
    season.channel_id, season.locale = request.place.channel_id, settings.public_locale(tx, request)
    _save(tx, season)
    audit_log.record(tx, request, Details(Act.END_SEASON, season=number))


def end_if_due(tx: Transaction, guild_id: int, now_ms: int) -> None:
    season = _locked(tx, guild_id)
    if season.stage == Stage.OPEN and season.ends_ms:
        season.ends_ms = min(season.ends_ms, month_end_ms(now_ms))  # the clock may have been ahead
        if season.ends_ms <= now_ms:
            season.stage, season.ends_ms = Stage.SETTLING, now_ms
            server = settings.of_server(tx, guild_id)
            season.channel_id, season.locale = (
                server.season_channel,
                server.language or season.locale,
            )
        seasons.save(tx, season)


def cut_short(tx: Transaction, guild_id: int, user_id: int, now_ms: int) -> list[Frame]:
    """Close the tables where a user still has chips at stake."""

    def close(loaded: LoadedTable) -> None:
        if loaded.table.mode.for_bankroll and any(player.at_risk for player in loaded.game.players):
            loaded.table.close(Closed.SEASON_OVER)

    return at_tables_of(tx, user_id, now_ms, close, guild_id)


def leaders(tx: Transaction, guild_id: int, now_ms: int) -> list[rankings.Row]:
    return rankings.ranked(tx, guild_id, rankings.Ranking("worth", 1), now_ms, 0, _ARCHIVED)


def keep_podium(tx: Transaction, guild_id: int) -> None:
    season = _locked(tx, guild_id)
    if season.stage == Stage.SETTLING:
        ranked = enumerate(leaders(tx, guild_id, season.ends_ms), 1)
        seasons.keep_podium(
            tx, season, (Placing(place, r.user_id, r.name, r.amount) for place, r in ranked)
        )
        season.stage = Stage.RESETTING
        seasons.save(tx, season)


def reset_some(tx: Transaction, guild_id: int, now_ms: int) -> bool:
    """Say whether that got anywhere. It does not if a bet slipped in just as betting stopped."""
    season = _locked(tx, guild_id)
    if season.stage != Stage.RESETTING:
        return False
    opening = settings.of_server(tx, guild_id).money
    batch = wallets.after(tx, guild_id, season.reset_to, _BATCH, lock=True)
    if any(wallet.in_play for wallet in batch):
        return False
    if batch:
        ledger.set_balances(tx, [(each, opening) for each in batch], ledger.Kind.SEASON, now_ms)
        wallets.clear_nets(tx, guild_id, season.reset_to, batch[-1].user_id)
        season.reset_to = batch[-1].user_id
    else:
        aliases.level_traces(tx, guild_id, opening)
        season.stage, season.reset_to = Stage.ANNOUNCING, 0
    seasons.save(tx, season)
    return True


def begin_next(tx: Transaction, guild_id: int, now_ms: int, *, announced: bool) -> None:
    season, server = _locked(tx, guild_id), settings.of_server(tx, guild_id)
    if season.stage != Stage.ANNOUNCING:
        return
    season.stage = Stage.OVER
    seasons.save(tx, season)
    ends_ms = month_end_ms(now_ms) if server.monthly else 0
    seasons.save(tx, Season(guild_id, season.number + 1, ends_ms=ends_ms, locale=season.locale))
    first = [row.user_id for row in seasons.podium(tx, guild_id, season.number) if row.place == 1]
    seasons.pass_crown(tx, guild_id, server.champion_role, first if server.champion_role else [])
    chores.ask(tx, Chore(chores.Kind.CROWN, guild_id, guild_id))
    details = Details(Act.SEASON_OVER if announced else Act.NOT_ANNOUNCED, season=season.number)
    audit_log.record_own(tx, guild_id, now_ms, season.locale, details)


def count_over(tx: Transaction, request: Request) -> int:
    season = seasons.current(tx, request.place.guild_id)
    return season.number - (season.stage in (Stage.OPEN, Stage.SETTLING))


def podium(tx: Transaction, request: Request, number: int) -> Podium:
    access.check_in_server(request)
    guild_id, over = request.place.guild_id, count_over(tx, request)
    if number > over:
        raise RefusedError(phrase("Season {number} hasn't ended here.", number=number))
    rows = seasons.podium(tx, guild_id, number)
    return Podium(number, seasons.ended_ms(tx, guild_id, number), rows, number < over)
