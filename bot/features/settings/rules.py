"""Change a server's settings, on the record. In a change, None gives a setting back."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from bot.casino import access, audit_log, hooks, settings
from bot.casino.audit_log import Act, Details
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import SETTINGS, Settings
from bot.casino.table.plan import vegas_unless_chosen
from bot.features.settings import open_tables, queries
from bot.features.settings.open_tables import Affected, Categories
from bot.store import chores, servers
from bot.store.chores import Chore
from bot.store.transaction import Transaction
from game import Rules
from game.words import Chips, phrase

Changes = dict[str, Any]


class Change(NamedTuple):
    old: Settings
    new: Settings
    keys: list[str]  # of the settings that differ
    tables: Affected
    draft_id: int = 0  # while it waits to be confirmed

    @property
    def alters_the_odds(self) -> bool:
        return games(self.old) != games(self.new)


def games(server: Settings) -> tuple[Rules, Rules]:
    """Return what decides the odds at a new table, and in a solo hand."""
    table, solo = server.unlimited_rules(), vegas_unless_chosen(server).unlimited_rules()
    return replace(table, together=False), replace(solo, together=False)


def current(tx: Transaction, request: Request) -> Settings:
    return settings.of_server(tx, request.place.guild_id)


def stamp(server: Settings, keys: Iterable[str]) -> int:
    """Sum up these settings. A form carries that, so that a stale one can be told."""
    chosen = {key: server.chosen[key] for key in keys if server.is_chosen(key)}
    return zlib.crc32(json.dumps(chosen, sort_keys=True).encode())


def open_to(request: Request) -> list[str]:
    """List the settings that this manager, or member of staff, may change."""
    return [k for k, each in SETTINGS.items() if request.manages_server or not each.managers_only]


def change(
    tx: Transaction,
    request: Request,
    changes: Changes,
    seen: int | None = None,
    categories: Categories | None = None,
) -> Change:
    """Save at once. `seen` is the stamp that these settings had when they were shown."""
    return _save(tx, request, _plan(tx, request, changes, seen, categories or {}))


def propose(
    tx: Transaction, request: Request, changes: Changes, seen: int, categories: Categories
) -> Change:
    """Save one harmless change. Keep as a draft any that closes a table or alters the odds."""
    planned = _plan(tx, request, changes, seen, categories)
    harmless = len(changes) == 1 and not (planned.tables.closing or planned.alters_the_odds)
    if harmless or not planned.keys:
        return _save(tx, request, planned)
    draft = {"changes": changes, "seen": seen}
    queries.keep_draft(tx, request.place.guild_id, request.id, draft, request.now_ms)
    return planned._replace(draft_id=request.id)


def confirm(tx: Transaction, request: Request, draft_id: int, categories: Categories) -> Change:
    draft = queries.take_draft(tx, request.place.guild_id, draft_id)
    if draft is None:
        raise RefusedError(phrase("That question is no longer open, so this tap changed nothing."))
    return change(tx, request, draft["changes"], draft["seen"], categories)


def _plan(
    tx: Transaction, request: Request, changes: Changes, seen: int | None, categories: Categories
) -> Change:
    if any(SETTINGS[key].managers_only for key in changes):
        access.check_manager(request)
    guild_id = request.place.guild_id
    old = Settings.of(servers.settings(tx, guild_id, lock=True))
    if seen is not None and seen != stamp(old, changes):
        raise RefusedError(
            phrase("That has been changed since you opened it, so nothing was saved.")
        )
    wanted = Settings.of(old.chosen | changes)
    chosen = {key: wanted.chosen[key] for key in SETTINGS if wanted.is_chosen(key)}
    keys = [
        key
        for key in changes
        if chosen.get(key) != (old.chosen[key] if old.is_chosen(key) else None)
    ]
    if wanted.monthly:
        chosen["season_channel"] = old.season_channel
    # A command moves the announcement here. A form that is sent unchanged does not.
    if changes.get("monthly") and (seen is None or not old.monthly):
        access.check_bot_can_post(request)
        chosen["season_channel"] = request.place.channel_id
        if old.monthly and old.season_channel != request.place.channel_id:
            keys.append("monthly")
    new = Settings.of(chosen)
    _check(new, guild_id, set(keys))
    tables = open_tables.affected(tx, guild_id, old, new, categories) if keys else Affected([], [])
    return Change(old, new, keys, tables)


def _save(tx: Transaction, request: Request, planned: Change) -> Change:
    if not planned.keys:
        return planned
    guild_id, new = request.place.guild_id, planned.new
    news = {key: new.chosen.get(key) for key in planned.keys}
    if news.get("monthly"):
        news["season_channel"] = new.season_channel
    audit_log.record(tx, request, Details(Act.SETTINGS, changes=news))
    for follow in hooks.on_settings.functions:
        follow(tx, request, planned.old, new)
    servers.save_settings(tx, guild_id, new.chosen)
    chores.ask(tx, Chore(chores.Kind.RECHECK, guild_id, guild_id))
    return planned


def _check(new: Settings, guild_id: int, changed: set[str]) -> None:
    """Refuse a contradiction. One that an earlier release stored bars no other change."""
    if new.max_bet and new.min_bet > new.max_bet:
        raise RefusedError(
            phrase(
                "The minimum bet ({least}) is above the maximum bet ({most}).",
                least=Chips(new.min_bet),
                most=Chips(new.max_bet),
            )
        )
    if new.money > new.money_cap:
        raise RefusedError(
            phrase(
                "The opening bankroll ({money}) would be above its cap, the largest opening "
                "bankroll ({cap}).",
                money=Chips(new.money),
                cap=Chips(new.money_cap),
            )
        )
    if new.min_bet > new.money and changed & {"min_bet", "money"}:
        raise RefusedError(
            phrase(
                "The smallest bet ({least}) would be above the opening bankroll ({money}), so no "
                "newcomer could play.",
                least=Chips(new.min_bet),
                money=Chips(new.money),
            )
        )
    if new.daily_cap and new.daily_cap < new.daily and changed & {"daily", "daily_cap"}:
        raise RefusedError(
            phrase(
                "The daily chips ({daily}) would be more than the largest daily on a streak "
                "({cap}).",
                daily=Chips(new.daily),
                cap=Chips(new.daily_cap),
            )
        )
    if new.staff_role == guild_id:
        raise RefusedError(phrase("The staff role can't be the one that everyone has."))
