"""Balances that wait for a manager's confirmation, or for their turn to be set."""

import json

from sqlalchemy import delete, insert, select, update

from bot.store.schema import import_parts, imports
from bot.store.transaction import Transaction

_OFFERED_MS = 3_600_000
_WAITING = imports.c.confirmed_by.is_(None)


def add(tx: Transaction, import_id: int, guild_id: int, now_ms: int, size: int) -> None:
    tx.execute(insert(imports).values(id=import_id, guild_id=guild_id, at_ms=now_ms, size=size))


def add_part(tx: Transaction, import_id: int, part: int, amounts: dict[int, int]) -> None:
    row = {"import_id": import_id, "part": part, "amounts": json.dumps(amounts)}
    tx.execute(insert(import_parts), row)


def confirm(
    tx: Transaction, import_id: int, guild_id: int, user_id: int, now_ms: int
) -> int | None:
    """Return its number of rows, unless it is too late or has been confirmed."""
    offered = imports.c.id == import_id, imports.c.guild_id == guild_id, _WAITING
    query = update(imports).where(*offered, imports.c.at_ms > now_ms - _OFFERED_MS)
    size: int | None = tx.scalar(
        query.values(confirmed_by=user_id, at_ms=now_ms).returning(imports.c.size)
    )
    return size


def any_confirmed(tx: Transaction, guild_id: int) -> bool:
    query = select(imports.c.id).where(imports.c.guild_id == guild_id, ~_WAITING)
    return tx.scalar(query.limit(1)) is not None


def take_part(tx: Transaction, guild_id: int) -> tuple[int, dict[int, int]] | None:
    """Remove the next part of the first import confirmed, and return it with who confirmed it."""
    query = select(imports).where(imports.c.guild_id == guild_id, ~_WAITING)
    for first in tx.execute(query.order_by(imports.c.at_ms, imports.c.id).with_for_update()).all():
        its = import_parts.c.import_id == first.id
        part = tx.execute(select(import_parts).where(its).order_by(import_parts.c.part).limit(1))
        if found := part.first():
            tx.execute(delete(import_parts).where(its, import_parts.c.part == found.part))
            amounts = {int(user): amount for user, amount in json.loads(found.amounts).items()}
            return first.confirmed_by, amounts
        tx.execute(delete(imports).where(imports.c.id == first.id))
    return None


def drop_one_unconfirmed(tx: Transaction, now_ms: int) -> int:
    lapsed = ~imports.c.at_ms.between(now_ms - _OFFERED_MS, now_ms + _OFFERED_MS)
    import_id = tx.scalar(select(imports.c.id).where(_WAITING, lapsed).limit(1).with_for_update())
    tx.execute(delete(import_parts).where(import_parts.c.import_id == import_id))
    return tx.execute(delete(imports).where(imports.c.id == import_id)).rowcount
