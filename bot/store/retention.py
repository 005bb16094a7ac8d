"""Delete what has outlived its use, a small batch at a time. docs/privacy.md states the periods."""

from collections import defaultdict

from sqlalchemy import ColumnElement, Table, delete, func, insert, select, update

from bot.store import wallets as wallet_rows
from bot.store.ledger import Kind
from bot.store.schema import (
    bans,
    breaks,
    clicks,
    cooldowns,
    ledger,
    log,
    panels,
    plays,
    proofs,
    shared_rounds,
    tables,
    traces,
    visits,
    wallets,
)
from bot.store.transaction import Transaction

DAY_MS = 86_400_000
HISTORY_DAYS = 30
LEDGER_DAYS = 90
LOG_DAYS = 365
_CLICKS_MS = 3_600_000  # Discord's own tokens last a quarter of that
_BATCH = 1_000
_OWNERS = 10  # wallets or tables in one batch, since each takes several round trips


def prune(tx: Transaction, now_ms: int) -> bool:
    """Remove one batch, and say whether it found anything."""
    history_ms = now_ms - HISTORY_DAYS * DAY_MS
    ended = select(breaks.c.user_id).where(breaks.c.until_ms <= now_ms).limit(_BATCH)
    still_ended = breaks.c.user_id.in_(ended), breaks.c.until_ms <= now_ms  # one may be renewed
    removed = (
        tx.execute(delete(breaks).where(*still_ended)).rowcount
        or sum(
            tx.execute(delete(table).where(table.c.until_ms <= now_ms)).rowcount
            for table in (cooldowns, bans, traces)
        )
        or _delete_oldest(tx, log, now_ms - LOG_DAYS * DAY_MS, now_ms)
        or _delete_oldest(tx, clicks, now_ms - _CLICKS_MS, now_ms)
        or _delete_oldest(tx, plays, history_ms, now_ms)
        or _delete_oldest(tx, proofs, history_ms, now_ms)
        or _delete_closed_tables(tx, history_ms, now_ms)
        or _delete_closed_events(tx, history_ms)
        or _fold_ledger(tx, now_ms - LEDGER_DAYS * DAY_MS, now_ms)
    )
    return removed > 0


def _last_expired(tx: Transaction, table: Table, before_ms: int, now_ms: int) -> int | None:
    """Find where the next batch ends. Ids grow with time, so this needs no other index."""
    believable = select(table.c.id, table.c.at_ms).where(table.c.at_ms <= now_ms)
    oldest = believable.order_by(table.c.id).limit(_BATCH).subquery()
    last: int | None = tx.scalar(select(func.max(oldest.c.id)).where(oldest.c.at_ms < before_ms))
    return last


def _expired(table: Table, last_id: int, before_ms: int, now_ms: int) -> ColumnElement[bool]:
    # A row dated in the future, by a clock that was wrong, is as old as any written after it.
    return (table.c.at_ms < before_ms) | ((table.c.at_ms > now_ms) & (table.c.id < last_id))


def _delete_oldest(tx: Transaction, table: Table, before_ms: int, now_ms: int) -> int:
    if (last_id := _last_expired(tx, table, before_ms, now_ms)) is None:
        return 0
    expired = table.c.id <= last_id, _expired(table, last_id, before_ms, now_ms)
    batch = select(table.c.id).where(*expired).order_by(table.c.id).limit(_BATCH)
    return tx.execute(delete(table).where(table.c.id.in_(batch))).rowcount


def _delete_closed_tables(tx: Transaction, before_ms: int, now_ms: int) -> int:
    misdated = select(tables.c.id).where(tables.c.closed_ms > now_ms + DAY_MS).limit(_BATCH)
    redate = update(tables).where(tables.c.id.in_(misdated)).values(closed_ms=now_ms)
    redated = tx.execute(redate).rowcount
    old = select(tables.c.id).where(tables.c.closed_ms < before_ms).limit(_OWNERS)
    if ids := list(tx.scalars(old)):
        entrants = select(wallets.c.user_id).where(wallets.c.scope.in_(ids))  # of tournaments
        tx.execute(delete(ledger).where(ledger.c.user_id.in_(entrants), ledger.c.scope.in_(ids)))
        for column in (wallets.c.scope, visits.c.table_id, shared_rounds.c.table_id, tables.c.id):
            tx.execute(delete(column.table).where(column.in_(ids)))
    return redated + len(ids)


def _delete_closed_events(tx: Transaction, before_ms: int) -> int:
    ids = list(tx.scalars(select(panels.c.id).where(panels.c.closed_ms < before_ms).limit(_OWNERS)))
    for column in (visits.c.table_id, panels.c.id) if ids else ():
        tx.execute(delete(column.table).where(column.in_(ids)))
    return len(ids)


def _fold_ledger(tx: Transaction, before_ms: int, now_ms: int) -> int:
    """Replace a few wallets' old entries with their sums, so that the books still balance."""
    if (last_id := _last_expired(tx, ledger, before_ms, now_ms)) is None:
        return 0
    expired = _expired(ledger, last_id, before_ms, now_ms)
    oldest = select(ledger.c.user_id, ledger.c.scope).where(ledger.c.id <= last_id, expired)
    owners = {tuple(row) for row in tx.execute(oldest.order_by(ledger.c.id).limit(_OWNERS))}
    room = _BATCH
    for user_id, scope in sorted(owners):
        wallet = wallet_rows.get(tx, scope, [user_id], lock=True).get(user_id)
        if wallet and room:
            room -= _fold_wallet(tx, wallet, expired, room, now_ms)
    return _BATCH - room


def _fold_wallet(
    tx: Transaction,
    wallet: wallet_rows.Wallet,
    expired: ColumnElement[bool],
    most: int,
    now_ms: int,
) -> int:
    theirs = ledger.c.user_id == wallet.user_id, ledger.c.scope == wallet.scope
    ids = tx.scalars(
        select(ledger.c.id).where(*theirs, expired).order_by(ledger.c.id).limit(most + 1)
    ).all()
    folded = ledger.c.id.in_(ids[:most])
    if len(ids) > most:
        old = delete(ledger).where(folded)
    else:  # earlier sums are merged in only at the end, as finding them reads the whole wallet
        old = delete(ledger).where(*theirs, folded | (ledger.c.kind == Kind.CARRIED.value))
    total, held = 0, defaultdict[int | None, int](int)
    for row in tx.execute(old.returning(ledger.c.table_id, ledger.c.to_wallet, ledger.c.to_table)):
        total += row.to_wallet
        held[row.table_id] += row.to_table
    # A round that straddles the cut-off leaves its stake at its table.
    stakes = [(table_id, 0, amount) for table_id, amount in held.items() if amount]
    for table_id, to_wallet, to_table in [(None, total, 0), *stakes]:
        carried = insert(ledger).values(
            at_ms=now_ms,
            user_id=wallet.user_id,
            scope=wallet.scope,
            kind=Kind.CARRIED.value,
            to_wallet=to_wallet,
            to_table=to_table,
            to_house=-to_wallet - to_table,
            balance=wallet.balance,
            table_id=table_id,
        )
        tx.execute(carried)
    return len(ids[:most])
