"""Balances that wait for a manager's confirmation, or for their turn to be set."""

import json
from typing import Any, NamedTuple

from sqlalchemy import Column, Table, delete, func, insert, select, update

from bot.store.schema import (
    import_parts,
    imports,
    key_columns,
    metadata,
    number_columns,
    text_columns,
    wallets,
)
from bot.store.transaction import Transaction


def _contents(name: str) -> list[Column[Any]]:
    return [*number_columns("guild_id"), *text_columns(name)]


files = Table("import_files", metadata, *key_columns("import_id"), *_contents("packed"))
names = Table("import_names", metadata, *key_columns("import_id", "part"), *_contents("names"))

_OFFERED_MS = 3_600_000
_UNCONFIRMED = imports.c.confirmed_by.is_(None)
_PUT_OFF = 1_000_000  # added to a part's number, which sends it to the back


class Part(NamedTuple):
    import_id: int
    number: int
    confirmed_by: int
    amounts: dict[int, int]
    names: dict[int, str]


def add(tx: Transaction, import_id: int, guild_id: int, now_ms: int, size: int) -> None:
    tx.execute(insert(imports).values(id=import_id, guild_id=guild_id, at_ms=now_ms, size=size))


def add_file(tx: Transaction, import_id: int, guild_id: int, packed: str) -> None:
    tx.execute(insert(files), {"import_id": import_id, "guild_id": guild_id, "packed": packed})


def add_part(tx: Transaction, import_id: int, part: int, amounts: dict[int, int]) -> None:
    row = {"import_id": import_id, "part": part, "amounts": json.dumps(amounts)}
    tx.execute(insert(import_parts), row)


def add_names(
    tx: Transaction, import_id: int, guild_id: int, part: int, named: dict[int, str]
) -> None:
    row = {"import_id": import_id, "part": part, "guild_id": guild_id, "names": json.dumps(named)}
    tx.execute(insert(names), row)


def file_of(tx: Transaction, import_id: int, guild_id: int, now_ms: int) -> str | None:
    """Return the file of an import that is still on offer in this server."""
    offered = imports.c.guild_id == guild_id, _UNCONFIRMED, imports.c.at_ms > now_ms - _OFFERED_MS
    query = select(files.c.packed).join(imports, imports.c.id == files.c.import_id)
    packed: str | None = tx.scalar(query.where(imports.c.id == import_id, *offered))
    return packed


def unconfirmed(tx: Transaction, guild_id: int) -> list[int]:
    """List a server's previews, newest first."""
    query = select(imports.c.id).where(imports.c.guild_id == guild_id, _UNCONFIRMED)
    return list(tx.scalars(query.order_by(imports.c.at_ms.desc(), imports.c.id.desc())))


def drop_unconfirmed(tx: Transaction, import_id: int, guild_id: int) -> bool:
    """Delete a preview with all that it holds, and say whether there was one."""
    its = imports.c.id == import_id, imports.c.guild_id == guild_id, _UNCONFIRMED
    if not tx.execute(delete(imports).where(*its)).rowcount:
        return False
    for table in (import_parts, files, names):
        tx.execute(delete(table).where(table.c.import_id == import_id))
    return True


def wallets_promised(tx: Transaction, guild_id: int, but_for: int) -> int:
    """Count a server's wallets, and the most that its other imports could add."""
    held = select(func.count()).select_from(wallets).where(wallets.c.scope == guild_id)
    others = imports.c.guild_id == guild_id, imports.c.id != but_for
    staged = tx.scalar(select(func.sum(imports.c.size)).where(*others))
    return int(tx.scalar(held) or 0) + int(staged or 0)


def confirm(
    tx: Transaction, import_id: int, guild_id: int, user_id: int, now_ms: int
) -> int | None:
    """Return its number of rows, unless it has none, it is too late or it has been confirmed."""
    offered = imports.c.id == import_id, imports.c.guild_id == guild_id, _UNCONFIRMED
    in_time = imports.c.at_ms > now_ms - _OFFERED_MS
    query = update(imports).where(*offered, in_time, imports.c.size > 0)
    size: int | None = tx.scalar(
        query.values(confirmed_by=user_id, at_ms=now_ms).returning(imports.c.size)
    )
    if size:
        tx.execute(delete(files).where(files.c.import_id == import_id))
    return size


def take_part(tx: Transaction, guild_id: int) -> Part | None:
    """Remove and return the next part of the first import confirmed."""
    query = select(imports).where(imports.c.guild_id == guild_id, ~_UNCONFIRMED)
    for first in tx.execute(query.order_by(imports.c.at_ms, imports.c.id).with_for_update()).all():
        its = import_parts.c.import_id == first.id
        part = tx.execute(select(import_parts).where(its).order_by(import_parts.c.part).limit(1))
        if found := part.first():
            tx.execute(delete(import_parts).where(its, import_parts.c.part == found.part))
            beside = delete(names).where(names.c.import_id == first.id, names.c.part == found.part)
            named = tx.scalar(beside.returning(names.c.names)) or "{}"
            return Part(
                first.id, found.part, first.confirmed_by, _by_user(found.amounts), _by_user(named)
            )
        tx.execute(delete(imports).where(imports.c.id == first.id))
    return None


def _by_user(text: str) -> dict[int, Any]:
    return {int(user): value for user, value in json.loads(text).items()}


def put_off(tx: Transaction, part: Part, amounts: dict[int, int]) -> None:
    """Queue some rows of a part again, behind the rest of their import."""
    add_part(tx, part.import_id, part.number + _PUT_OFF, amounts)


def still_to_set(tx: Transaction, import_id: int) -> list[int] | None:
    """List the users whose rows were put off, or return None while others are yet to be tried."""
    its = select(import_parts.c.amounts).where(import_parts.c.import_id == import_id)
    if tx.scalar(its.where(import_parts.c.part < _PUT_OFF).limit(1)):
        return None
    return [user_id for text in tx.scalars(its) for user_id in _by_user(text)]


def prune(tx: Transaction, now_ms: int) -> bool:
    """Delete one lapsed preview, or else what an earlier release left of those that it ended."""
    lapsed = ~imports.c.at_ms.between(now_ms - _OFFERED_MS, now_ms + _OFFERED_MS)
    query = select(imports.c.id, imports.c.guild_id).where(_UNCONFIRMED, lapsed)
    if found := tx.execute(query.limit(1)).first():
        return drop_unconfirmed(tx, found.id, found.guild_id)
    for table in (import_parts, files, names):
        tx.execute(delete(table).where(table.c.import_id.not_in(select(imports.c.id))))
    return False
