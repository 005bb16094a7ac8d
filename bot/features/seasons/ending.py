"""End a season: let its hands finish, keep its podium, then start every bankroll afresh.

No bet is taken meanwhile, so each stake is settled in the season that it came from.
"""

from collections.abc import Collection
from contextlib import suppress

from bot.casino import audit_log, settings
from bot.casino.audit_log import Act, Details
from bot.casino.table import state
from bot.casino.table.frame import Frame
from bot.casino.table.guest import Notice
from bot.casino.table.loaded import LoadedTable, change_table
from bot.casino.table.status import Closed
from bot.casino.table.table import Table
from bot.features.seasons import queries, rules
from bot.features.seasons.queries import Crown, Placing
from bot.store import aliases, chores, eligibility, ledger, seasons, tables, users, wallets
from bot.store.chores import Chore
from bot.store.rankings import Row
from bot.store.seasons import Season, Stage
from bot.store.transaction import Transaction
from game.errors import SnapshotError

GRACE_MS = 120_000  # for the hands in play
_ARCHIVED = 10
_BATCH = 500


def _must_close(table: Table, overdue: bool) -> bool:
    staked = any(player.at_risk for player in table.game.players)
    return table.mode.for_bankroll and staked and (overdue or not table.game.phase.in_round)


def _has_waiting_bets(table: Table) -> bool:
    return table.mode.for_bankroll and any(guest.waiting_bet for guest in table.guests.values())


def tables_to_stop(
    tx: Transaction, guild_id: int, playing: Collection[int], *, overdue: bool
) -> list[int]:
    """Find the tables with a bet that is not dealt, or when it is `overdue`, with any stake."""
    visited = {each for user in playing for each in users.open_tables_visited(tx, user, guild_id)}
    found = []
    for row in filter(None, (tables.get(tx, each, lock=False) for each in sorted(visited))):
        with suppress(SnapshotError):
            table = state.load(row)
            if not (_must_close(table, overdue) or _has_waiting_bets(table)):
                continue
        found.append(row.id)  # one that cannot be read is set aside, which returns its stakes
    return found


def stop_table(tx: Transaction, table_id: int, now_ms: int, *, overdue: bool) -> Frame | None:
    """Return the bets that are not dealt. When it is `overdue`, settle the hands as they are."""

    def stop(loaded: LoadedTable) -> None:
        for user_id, guest in loaded.table.guests.items():
            if guest.waiting_bet:
                guest.waiting_bet = None
                loaded.table.give_notice(user_id, Notice.BET_TOO_LATE)
        if _must_close(loaded.table, overdue):
            loaded.table.close(Closed.SEASON_OVER)

    row = tables.get_open(tx, table_id, lock=True)
    return change_table(tx, row, now_ms, stop) if row else None


def leaders(tx: Transaction, season: Season, unranked: Collection[int]) -> list[Row]:
    ranking = rules.ranking_of(season, settings.of_server(tx, season.guild_id))
    return queries.contenders(tx, season, ranking, unranked, _ARCHIVED)


def keep_podium(tx: Transaction, guild_id: int, rows: list[Row], now_ms: int) -> None:
    """Keep these leaders, unless one has just been banned or forgotten."""
    season, user_ids = rules.locked(tx, guild_id), [row.user_id for row in rows]
    held = wallets.get(tx, guild_id, user_ids, lock=True)
    ranked = eligibility.ranked_among(tx, guild_id, held, now_ms)
    if season.stage == Stage.SETTLING and len(ranked) == len(rows):
        placings = (Placing(n, row.user_id, row.name, row.amount) for n, row in enumerate(rows, 1))
        queries.keep_podium(tx, season, placings)
        season.stage = Stage.RESETTING
        queries.save(tx, season)


def reset_some(tx: Transaction, guild_id: int, now_ms: int) -> bool:
    """Reset the next wallets, and say whether that got anywhere.

    It does not if a bet slipped in just as betting stopped.
    """
    season = rules.locked(tx, guild_id)
    if season.stage != Stage.RESETTING:
        return False
    opening = settings.of_server(tx, guild_id).money
    batch = wallets.after(tx, guild_id, season.reset_to, _BATCH, lock=True)
    if any(wallet.in_play for wallet in batch):
        return False
    if batch:
        ledger.set_balances(tx, [(each, opening) for each in batch], ledger.Kind.SEASON, now_ms)
        queries.clear_nets(tx, guild_id, season.reset_to, batch[-1].user_id)
        season.reset_to = batch[-1].user_id
    else:
        aliases.level_traces(tx, guild_id, opening)
        queries.clear_losses(tx, guild_id)
        season.stage, season.reset_to = Stage.ANNOUNCING, 0
    queries.save(tx, season)
    return True


def begin_next(tx: Transaction, guild_id: int, now_ms: int, *, announced: bool) -> None:
    season, server = rules.locked(tx, guild_id), settings.of_server(tx, guild_id)
    if season.stage != Stage.ANNOUNCING:
        return
    season.stage = Stage.OVER
    queries.save(tx, season)
    following = Season(guild_id, season.number + 1, locale=season.locale)
    following.measure = rules.measure_of(server)
    following.ends_ms = rules.month_end_ms(server.zone, now_ms) if server.monthly else 0
    queries.save(tx, following)
    queries.dethrone(tx, guild_id)
    first = next((r for r in queries.podium(tx, guild_id, season.number) if r.place == 1), None)
    if first and server.champion_role:
        queries.add_crown(tx, Crown(guild_id, first.user_id, server.champion_role, queries.TO_GIVE))
    chores.ask(tx, Chore(chores.Kind.CROWN, guild_id, guild_id))
    details = Details(Act.SEASON_OVER if announced else Act.NOT_ANNOUNCED, season=season.number)
    audit_log.record_own(tx, guild_id, now_ms, season.locale, details)


def note_refusal(tx: Transaction, crown: Crown, now_ms: int) -> None:
    """Count a role change that could not be made. Only the first in a row goes in the log."""
    queries.move_crown(tx, crown, crown.state, crown.refusals + 1)
    if not crown.refusals:
        locale = seasons.current(tx, crown.guild_id).locale
        audit_log.record_own(tx, crown.guild_id, now_ms, locale, Details(Act.NO_CROWN))
