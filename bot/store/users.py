"""What is kept about a user beyond their wallets: breaks, visits and the choice of pings."""

from collections.abc import Collection

from sqlalchemy import BigInteger, bindparam, cast, delete, func, select, update

from bot.store.schema import (
    breaks,
    muted,
    tables,
    visits,
    wallets,
)
from bot.store.transaction import Transaction, insert_any_new, insert_new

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


def lock_wallets_around(tx: Transaction, user_id: int, table_ids: Collection[int]) -> None:
    """Lock a user's wallets, and those of everyone at these locked tables, in the one order.

    Taken a table at a time, they could deadlock with a table that has players from two of them.
    """
    if tx.dialect.name != "postgresql" or not table_ids:
        return
    visitors = select(visits.c.user_id).where(visits.c.table_id.in_(table_ids))
    guild_ids = select(tables.c.guild_id).where(tables.c.id.in_(table_ids))
    scope = wallets.c.scope + 0  # so that the search goes by user
    theirs = (wallets.c.user_id == user_id) | scope.in_(guild_ids) | scope.in_(table_ids)
    everyone = wallets.c.user_id.in_({user_id, *tx.scalars(visitors)})
    query = select(wallets.c.user_id).where(everyone, theirs)
    tx.execute(query.order_by(wallets.c.scope, wallets.c.user_id).with_for_update())


def is_muted(tx: Transaction, user_id: int) -> bool:
    return tx.scalar(select(muted.c.user_id).where(muted.c.user_id == user_id)) is not None


def set_muted(tx: Transaction, user_id: int, is_muted: bool) -> None:
    if is_muted:
        insert_new(tx, muted, {"user_id": user_id})
    else:
        tx.execute(delete(muted).where(muted.c.user_id == user_id))
