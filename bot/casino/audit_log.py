"""Who did what to a server's game, and why."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from bot.casino import settings
from bot.casino.place import Place
from bot.casino.requests import Request
from bot.store import aliases, chores
from bot.store import audit_log as log_rows
from bot.store.audit_log import LogRow
from bot.store.chores import Chore
from bot.store.transaction import Transaction
from game import stored

PAGE_SIZE = 8
_LAST_PAGE = 1_000_000  # which keeps a forged number inside what SQL can count


class Act(StrEnum):
    GIVE = "give"
    TAKE = "take"
    SET = "set"
    RESET = "reset"
    REMOVE = "remove"
    BAN = "ban"
    UNBAN = "unban"
    SETTINGS = "settings"
    IMPORT = "import"
    EXPORT = "export"
    LOBBY = "lobby"
    NO_LOBBY = "no lobby"
    EVENT = "event"
    CANCEL_EVENT = "cancel event"
    SERIES = "series"  # a weekly event
    NO_SERIES = "no series"
    END_SEASON = "end season"
    # By the bot:
    SEASON_OVER = "season over"
    NOT_ANNOUNCED = "not announced"
    PRIZE = "prize"
    NO_CROWN = "no crown"
    SERIES_PAUSED = "series paused"


@dataclass(frozen=True, slots=True)
class Details:
    kind: Act
    reason: str = ""
    amount: int = 0  # of chips
    balance: int = 0
    with_net: bool = False
    until_ms: int = 0
    changes: dict[str, Any] = field(default_factory=dict)  # of settings
    channel_id: int = 0
    season: int = 0
    bankrolls: int = 0  # how many were imported


_FORMAT = stored.Format(Details)
# The stored form, which earlier releases read too, keeps these fields under `amount`.
_STORED_AS_AMOUNT = {
    Act.IMPORT: "bankrolls",
    **dict.fromkeys([Act.LOBBY, Act.NO_LOBBY], "channel_id"),
    **dict.fromkeys([Act.SERIES, Act.NO_SERIES, Act.SERIES_PAUSED], "channel_id"),
    **dict.fromkeys([Act.END_SEASON, Act.SEASON_OVER, Act.NOT_ANNOUNCED], "season"),
}


def _encode(details: Details) -> str:
    name = _STORED_AS_AMOUNT.get(details.kind, "amount")
    return _FORMAT.to_text(_moved(details, name, "amount"))


def _decode(text: str) -> Details:
    details = _FORMAT.from_text(text)
    return _moved(details, "amount", _STORED_AS_AMOUNT.get(details.kind, "amount"))


def _moved(details: Details, source: str, target: str) -> Details:
    number = getattr(details, source)
    fields: dict[str, Any] = {source: 0, target: number}
    return replace(details, **fields) if number else details


class Entry(NamedTuple):
    at_ms: int
    actor_id: int | None  # None once they have been forgotten
    user_id: int | None
    details: Details

    @staticmethod
    def of(row: LogRow) -> "Entry":
        return Entry(row.at_ms, row.actor_id, row.user_id, _decode(row.details))


class Page(NamedTuple):
    number: int
    entries: list[Entry]
    more: bool
    user_id: int | None
    banned_until_ms: int  # that user, or 0


def record(tx: Transaction, request: Request, details: Details, user_id: int | None = None) -> None:
    guild_id, text = request.place.guild_id, _encode(details)
    server = settings.of_server(tx, guild_id)
    # A change of log channel is recorded before it is saved, so the old channel hears of it.
    post_in = server.log_channel or details.changes.get("log_channel") or None
    actor_id, locale = request.user_id or None, server.language or request.locale
    log_rows.add(tx, LogRow(request.now_ms, guild_id, actor_id, user_id, post_in, locale, text))
    if post_in:
        chores.ask(tx, Chore(chores.Kind.LOG, guild_id, guild_id))


def record_own(
    tx: Transaction,
    guild_id: int,
    now_ms: int,
    locale: str,
    details: Details,
    user_id: int | None = None,
) -> None:
    """Record something that the bot did, or could not do, by itself."""
    record(tx, Request(0, now_ms, Place(guild_id, 0), 0, locale=locale), details, user_id)


def page(tx: Transaction, request: Request, user_id: int | None, number: int) -> Page:
    """List what was done to or by one user, or everything."""
    guild_id, skip = request.place.guild_id, min(number - 1, _LAST_PAGE) * PAGE_SIZE
    if user_id:
        entries = _about(tx, guild_id, user_id, skip + PAGE_SIZE + 1)[skip:]
    else:
        entries = list(map(Entry.of, log_rows.newest(tx, guild_id, None, skip, PAGE_SIZE + 1)))
    until_ms = aliases.banned_until_ms(tx, guild_id, user_id) if user_id else 0
    until_ms = until_ms if until_ms > request.now_ms else 0
    return Page(number, entries[:PAGE_SIZE], len(entries) > PAGE_SIZE, user_id, until_ms)


def _about(tx: Transaction, guild_id: int, user_id: int, count: int) -> list[Entry]:
    """List a user's newest entries, among them each import that changed their bankroll."""
    logged = map(Entry.of, log_rows.newest(tx, guild_id, user_id, 0, count))
    imported = (
        Entry(at_ms, actor_id, user_id, Details(Act.IMPORT, amount=change, balance=balance))
        for at_ms, actor_id, change, balance in log_rows.newest_imports(
            tx, guild_id, user_id, count
        )
    )
    return sorted([*logged, *imported], key=lambda entry: entry.at_ms, reverse=True)[:count]


def forget(tx: Transaction, user_id: int) -> None:
    """Keep what was done to a user on the record, less to whom and why: a reason may name them.

    What they did as a manager stays whole, or asking to be forgotten would cover it up.
    """
    log_rows.unname(tx, user_id, lambda text: _encode(replace(_decode(text), reason="")))
