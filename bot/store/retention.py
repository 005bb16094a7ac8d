"""Delete what has outlived its use, a small batch at a time. docs/privacy.md states the periods."""

from collections import defaultdict

from sqlalchemy import Table, delete, insert, or_, select

from bot.store import wallets as wallet_rows
from bot.store.database import Transaction
from bot.store.ledger import Kind
from bot.store.schema import breaks, clicks, ledger, plays, proofs, tables, visits, wallets

DAY_MS = 86_400_000
HISTORY_DAYS = 30
LEDGER_DAYS = 90
_CLICKS_MS = 3_600_000  # Discord's own tokens last a quarter of that
_BATCH, _WALLET_BATCH = 1_000, 20


def prune(tx: Transaction, now_ms: int) -> bool:
    """Remove one batch, and say whether it found anything."""
    history_ms = now_ms - HISTORY_DAYS * DAY_MS
    tx.execute(delete(breaks).where(breaks.c.until_ms <= now_ms))
    removed = (
        _delete_oldest(tx, clicks, now_ms - _CLICKS_MS)
        or _delete_oldest(tx, plays, history_ms)
        or _delete_oldest(tx, proofs, history_ms)
        or _delete_closed_tables(tx, history_ms)
        or _fold_ledger(tx, now_ms - LEDGER_DAYS * DAY_MS, now_ms)
    )
    return removed > 0


def _delete_oldest(tx: Transaction, table: Table, before_ms: int) -> int:
    # Ids grow with time, so the primary key finds old rows without another index.
    oldest = select(table.c.id).order_by(table.c.id).limit(_BATCH)
    old = delete(table).where(table.c.id.in_(oldest), table.c.at_ms < before_ms)
    return tx.execute(old).rowcount


def _delete_closed_tables(tx: Transaction, before_ms: int) -> int:
    old = select(tables.c.id).where(tables.c.closed_ms < before_ms).limit(_WALLET_BATCH)
    ids = list(tx.scalars(old))
    entrants = select(wallets.c.user_id).where(wallets.c.scope.in_(ids))  # of tournaments
    tx.execute(delete(ledger).where(ledger.c.user_id.in_(entrants), ledger.c.scope.in_(ids)))
    for column in (wallets.c.scope, visits.c.table_id, tables.c.id):
        tx.execute(delete(column.table).where(column.in_(ids)))
    return len(ids)


def _fold_ledger(tx: Transaction, before_ms: int, now_ms: int) -> int:
    """Replace a wallet's old entries with their sums, so that the books still balance."""
    oldest = select(ledger.c.user_id, ledger.c.scope, ledger.c.at_ms).order_by(ledger.c.id)
    rows = tx.execute(oldest.limit(_WALLET_BATCH))
    owners = sorted({(user_id, scope) for user_id, scope, at_ms in rows if at_ms < before_ms})
    for user_id, scope in owners:
        for wallet in wallet_rows.get(tx, scope, [user_id], lock=True).values():
            _fold_wallet(tx, wallet, before_ms, now_ms)
    return len(owners)


def _fold_wallet(tx: Transaction, wallet: wallet_rows.Wallet, before_ms: int, now_ms: int) -> None:
    old = delete(ledger).where(
        ledger.c.user_id == wallet.user_id,
        ledger.c.scope == wallet.scope,
        or_(ledger.c.at_ms < before_ms, ledger.c.kind == Kind.CARRIED.value),
    )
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
