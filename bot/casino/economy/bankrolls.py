"""Chips that come and go away from a table."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino import access
from bot.casino.economy.refills import Refill, next_refill
from bot.casino.markup import countdown, mention
from bot.casino.requests import RefusedError, Request
from bot.casino.table import state
from bot.casino.table.table import Table
from bot.ids import HOME
from bot.store import aliases, habits, ledger, seasons, tables, wallets
from bot.store.habits import Habit
from bot.store.ledger import Kind
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game.errors import SnapshotError
from game.money import MAX_MONEY
from game.words import Chips, phrase

CHART_POINTS = 200


class Holdings(NamedTuple):
    balance: int | None  # None before the opening bankroll
    on_tables: int
    in_tournament: int | None  # at this channel's table
    refill: Refill
    personal: bool


class Claim(NamedTuple):
    today: Refill
    tomorrow: Refill
    balance: int
    grows: bool  # with a streak


class Statistics(NamedTuple):
    user_id: int
    worth: int
    net: int
    hands: int
    wins: int
    pushes: int
    decisions: int
    by_the_book: int
    streak: int
    best_streak: int
    worst_streak: int
    events_won: int
    seasons_won: int
    habits: list[Habit]
    balances: list[tuple[int, int]]  # over time


def ensure_wallet(tx: Transaction, scope: int, user_id: int, opening: int, now_ms: int) -> Wallet:
    """Lock a wallet, first opening it if there is none. The unique key makes that happen once."""
    unopened = unopened_wallet(tx, scope, user_id, opening, now_ms)
    return open_wallet(tx, unopened, now_ms)


def open_wallet(tx: Transaction, unopened: Wallet, now_ms: int) -> Wallet:
    wallet = replace(unopened, balance=0)
    if not wallets.create(tx, wallet):
        return wallets.get(tx, wallet.scope, [wallet.user_id], lock=True)[wallet.user_id]
    ledger.post(tx, wallet, Kind.OPENING, now_ms, to_wallet=unopened.balance)
    return wallet


def unopened_wallet(tx: Transaction, scope: int, user_id: int, opening: int, now_ms: int) -> Wallet:
    """Being forgotten gives back neither lost chips nor the day's claim."""
    if trace := aliases.trace(tx, scope, user_id, now_ms):
        return Wallet(
            user_id,
            scope,
            min(opening, trace.opening),
            daily_day=trace.daily_day,
            daily_shift_ms=trace.daily_shift_ms,
        )
    return Wallet(user_id, scope, opening)


def wallet_or_opening(
    tx: Transaction, scope: int, user_id: int, opening: int, now_ms: int
) -> Wallet:
    """Read a wallet, or the one that would be opened."""
    return wallets.read(tx, scope, user_id) or unopened_wallet(tx, scope, user_id, opening, now_ms)


def holdings(tx: Transaction, request: Request) -> Holdings:
    wallet = wallets.read(tx, request.place.bank.scope, request.user_id)
    table_id = tables.open_in_channel(tx, request.place.channel_id)
    entry = wallets.read(tx, table_id, request.user_id) if table_id else None
    refill = next_refill(tx, request.place.guild_id, wallet, request.now_ms)
    return Holdings(
        balance=wallet.balance if wallet else None,
        on_tables=wallet.in_play if wallet else 0,
        in_tournament=entry.balance if entry else None,
        refill=refill._replace(barred=access.objection_to_playing(tx, request)),
        personal=request.place.personal,
    )


def _peek(tx: Transaction, request: Request, table_id: int | None) -> Table | None:
    """Read a table, if it plays for this server's bankrolls."""
    row = tables.get(tx, table_id, lock=False) if table_id else None
    if row is None:
        return None
    try:
        table = state.load(row)
    except SnapshotError:
        return None
    return table if table.bank == request.place.bank else None


def claim_daily(tx: Transaction, request: Request) -> Claim:
    server = access.check_may_play(tx, request)
    if not server.daily:
        raise RefusedError(
            phrase("Daily chips are turned off in this server. A manager can give chips."), HOME
        )
    # Claiming first must not cost a newcomer the opening bankroll that this table offers.
    table = _peek(tx, request, tables.open_in_channel(tx, request.place.channel_id))
    opening = max(table.options.money if table else 0, server.money)
    wallet = ensure_wallet(tx, request.place.bank.scope, request.user_id, opening, request.now_ms)
    today = next_refill(tx, request.place.guild_id, wallet, request.now_ms)
    if today.opens_ms:
        raise RefusedError(
            phrase(
                "You've had today's chips. The next come {when}.", when=countdown(today.opens_ms)
            ),
            HOME,
        )
    check_room(wallet, today.amount)
    wallet.note_seen(request.name, request.now_ms)
    wallet.daily_until_ms, wallet.daily_streak = today.lasts_until_ms, today.streak
    wallets.save_statistics(tx, wallet)
    ledger.post(tx, wallet, Kind.DAILY, request.now_ms, to_wallet=today.amount)
    tomorrow = next_refill(tx, request.place.guild_id, wallet, request.now_ms)
    return Claim(today, tomorrow, wallet.balance, grows=server.best_daily > server.daily)


def check_room(wallet: Wallet, change: int) -> None:
    if change > 0 and wallet.balance + change > MAX_MONEY:
        raise RefusedError(
            phrase("That would pass the largest bankroll, {most}.", most=Chips(MAX_MONEY))
        )


def statistics(tx: Transaction, request: Request, user_id: int) -> Statistics:
    if user_id != request.user_id:
        access.check_in_server(request)
    wallet = wallets.read(tx, request.place.bank.scope, user_id)
    if wallet is None:
        raise RefusedError(
            phrase("{player} hasn't played for a bankroll here yet.", player=mention(user_id))
        )
    figures = {name: getattr(wallet, name) for name in Statistics._fields[:-3]}
    return Statistics(
        **figures,
        habits=habits.costliest(tx, wallet.scope, user_id, 3),
        seasons_won=seasons.count_won(tx, wallet.scope, user_id),
        balances=ledger.worth_over_time(tx, wallet, CHART_POINTS),
    )
