"""What is kept about a user beyond their wallets, and how all of it is erased."""

from collections.abc import Collection

from sqlalchemy import BigInteger, bindparam, cast, delete, func, select, update

from bot.store.aliases import alias
from bot.store.schema import (
    breaks,
    cooldowns,
    ledger,
    log,
    metadata,
    muted,
    proofs,
    shared_rounds,
    tables,
    visits,
    wallets,
)
from bot.store.tables import SOLO
from bot.store.transaction import Transaction, insert_any_new, insert_new

# Every other table with a `user_id` loses that user's rows. Breaks run to their end, pings and
# crowns go once Discord has been told, and the rest have steps of their own.
_NOT_BY_USER_ID = {"breaks", "pings", "crowns", "ledger", "wallets", "log"}
_BREAK = select(breaks.c.until_ms).where(breaks.c.user_id == bindparam("user"))


def lock(tx: Transaction, user_id: int) -> None:
    """Wait for the user's other transactions. Take it before any table or wallet."""
    if tx.dialect.name == "postgresql":  # SQLite has one writer at a time anyway
        tx.execute(select(func.pg_advisory_xact_lock(cast(user_id, BigInteger))))


def break_until_ms(tx: Transaction, user_id: int) -> int:
    return tx.scalar(_BREAK, {"user": user_id}) or 0


def extend_break(tx: Transaction, user_id: int, until_ms: int) -> None:
    if not insert_new(tx, breaks, {"user_id": user_id, "until_ms": until_ms}):
        shorter = update(breaks).where(breaks.c.user_id == user_id, breaks.c.until_ms < until_ms)
        tx.execute(shorter.values(until_ms=until_ms))


def note_visit(tx: Transaction, user_id: int, table_id: int) -> None:
    insert_any_new(tx, visits, [{"user_id": user_id, "table_id": table_id}])


def open_tables_visited(tx: Transaction, user_id: int, guild_id: int | None = None) -> list[int]:
    visited = select(visits.c.table_id).where(visits.c.user_id == user_id)
    query = select(tables.c.id).where(tables.c.id.in_(visited), tables.c.closed_ms.is_(None))
    query = query.where(tables.c.guild_id == guild_id) if guild_id else query
    return list(tx.scalars(query.order_by(tables.c.id)))


def erase(tx: Transaction, user_id: int, scopes: Collection[int], cleaned: Collection[int]) -> None:
    """Delete a user who has no stake on any table, and is no longer in the `cleaned` ones.

    The books still balance: each entry sums to zero, and a wallet goes with its entries.
    """
    visited = select(visits.c.table_id).where(visits.c.user_id == user_id)
    closed = update(tables).where(tables.c.id.in_(visited), tables.c.closed_ms.is_not(None))
    tx.execute(closed.where(tables.c.id.not_in(cleaned)).values(state=""))
    solo = select(tables.c.id).where(tables.c.host_id == user_id, SOLO)
    for table in (proofs, shared_rounds):
        tx.execute(delete(table).where(table.c.table_id.in_(solo)))
    tx.execute(delete(tables).where(tables.c.host_id == user_id, SOLO))
    tx.execute(
        update(tables).where(tables.c.host_id == user_id).values(host_id=alias(tx, 0, user_id))
    )
    for table in (ledger, wallets):
        tx.execute(delete(table).where(table.c.user_id == user_id, table.c.scope.in_(scopes)))
    for table in metadata.tables.values():
        if "user_id" in table.c and table.name not in _NOT_BY_USER_ID:
            tx.execute(delete(table).where(table.c.user_id == user_id))
    tx.execute(delete(cooldowns).where(cooldowns.c.owner_id == user_id))
    for table in (ledger, log):
        tx.execute(update(table).where(table.c.actor_id == user_id).values(actor_id=None))


def is_muted(tx: Transaction, user_id: int) -> bool:
    return tx.scalar(select(muted.c.user_id).where(muted.c.user_id == user_id)) is not None


def set_muted(tx: Transaction, user_id: int, is_muted: bool) -> None:
    if is_muted:
        insert_new(tx, muted, {"user_id": user_id})
    else:
        tx.execute(delete(muted).where(muted.c.user_id == user_id))
