"""Change a server's settings, on the record."""

from contextlib import suppress
from typing import Any

from bot.casino import access, audit_log, hooks, settings
from bot.casino.audit_log import Act, Details
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.casino.table import state
from bot.casino.table.frame import Frame
from bot.casino.table.loaded import LoadedTable, change_table
from bot.casino.table.plan import as_settings, check_allowed
from bot.casino.table.table import Table
from bot.features.settings import queries  # noqa: F401
from bot.store import servers, tables, users
from bot.store.transaction import Transaction
from game.errors import SnapshotError
from game.words import Chips, phrase

# Staff could otherwise appoint others, or silence the log.
_MANAGERS_ONLY = {"channels", "roles", "staff_role", "log_channel", "champion_role"}


def change(tx: Transaction, request: Request, changes: dict[str, Any]) -> Settings:
    """None clears a house rule."""
    guild_id = request.place.guild_id
    if not changes:
        return settings.of_server(tx, guild_id)
    if changes.keys() & _MANAGERS_ONLY:
        access.check_manager(request)
    old = Settings.of(servers.settings(tx, guild_id, lock=True))
    new = Settings.of({k: v for k, v in (old.chosen | changes).items() if v is not None})
    _check(new, request, changes)
    unset = {key: getattr(old, key) for key in _MANAGERS_ONLY & changes.keys()}
    if news := {k: v for k, v in changes.items() if (unset | old.chosen).get(k) != v}:
        news |= {k: getattr(new.unlimited_rules(), k) for k, v in news.items() if v is None}
        both = {"monthly", "season_channel"}  # which are shown as one
        news |= {key: changes[key] for key in both & changes.keys() if both & news.keys()}
        audit_log.record(tx, request, Details(Act.SETTINGS, changes=news))
    for follow in hooks.on_settings.functions:
        follow(tx, request, old, new)
    servers.save_settings(tx, guild_id, new.chosen)
    return new


def _check(new: Settings, request: Request, changes: dict[str, Any]) -> None:
    new.table_rules()  # refuses limits that cross
    if new.money > new.money_cap:
        raise RefusedError(
            phrase(
                "The opening bankroll ({money}) is above its cap ({cap}). Raise `money_cap` too.",
                money=Chips(new.money),
                cap=Chips(new.money_cap),
            )
        )
    if new.min_bet > new.money and changes.keys() & {"min_bet", "money"}:
        raise RefusedError(
            phrase(
                "The minimum bet ({least}) is above the opening bankroll ({money}), so no "
                "newcomer could play. Change `min_bet` and `money` together.",
                least=Chips(new.min_bet),
                money=Chips(new.money),
            )
        )
    if new.staff_role == request.place.guild_id:
        raise RefusedError(phrase("The staff role can't be the one that everyone has."))


def end_tables_beyond(tx: Transaction, request: Request) -> list[Frame]:
    """Or a member could keep one open for good, from before the settings that it breaks."""
    server, frames = settings.of_server(tx, request.place.guild_id), []

    def end(loaded: LoadedTable) -> None:
        loaded.table.end(by=request.user_id)
        users.note_visit(tx, request.user_id, loaded.row.id)

    for table_id in sorted(tables.shared_in(tx, request.place.guild_id)) if server.enforce else ():
        row = tables.get(tx, table_id, lock=True)
        with suppress(SnapshotError):
            if row and row.closed_ms is None and _is_beyond(server, state.load(row)):
                frames.append(change_table(tx, row, request.now_ms, end))
    return frames


def _is_beyond(server: Settings, table: Table) -> bool:
    if table.by_staff or not table.mode.for_bankroll or table.is_ending:
        return False
    # Less than the server gives is no way round anything, since newcomers get the larger.
    has = as_settings(table.game.rules) | {"money": max(table.options.money, server.money)}
    try:
        check_allowed(server, Settings.of(has), tournament=False)
    except RefusedError:
        return True
    return False
