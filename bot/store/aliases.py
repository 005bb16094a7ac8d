"""What must outlive `forget-me`, kept under a keyed hash of the server and the user."""

import hmac
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from bot.store.schema import alias_key, bans, traces
from bot.store.transaction import Sql, Transaction

_BAN = select(bans.c.until_ms).where(bans.c.alias == bindparam("alias"))
_TRACE = Sql(
    "SELECT opening, daily_day, daily_shift_ms FROM traces WHERE alias = :alias AND until_ms > :now"
)


class Trace(NamedTuple):
    """What is left of a deleted wallet, so that deleting it gains nothing."""

    opening: int  # the most that its successor may open with
    daily_day: int
    daily_shift_ms: int


def alias(tx: Transaction, scope: int, user_id: int) -> int:
    return keyed_hash(tx, f"{scope}/{user_id}")


def keyed_hash(tx: Transaction, text: str) -> int:
    if "alias_key" not in tx.info:  # it never changes, so each connection reads it once
        tx.info["alias_key"] = bytes.fromhex(tx.execute(select(alias_key.c.key)).scalar_one())
    digest = hmac.new(tx.info["alias_key"], text.encode(), "sha256").digest()
    return int.from_bytes(digest[:8], signed=True)


def banned_until_ms(tx: Transaction, guild_id: int, user_id: int) -> int:
    return tx.scalar(_BAN, {"alias": alias(tx, guild_id, user_id)}) or 0


def set_ban(tx: Transaction, guild_id: int, user_id: int, until_ms: int | None) -> None:
    key = alias(tx, guild_id, user_id)
    tx.execute(delete(bans).where(bans.c.alias == key))
    if until_ms:
        who = {"alias": key, "guild_id": guild_id, "member_id": user_id}
        tx.execute(insert(bans).values(until_ms=until_ms, **who))


def trace(tx: Transaction, scope: int, user_id: int, now_ms: int) -> Trace | None:
    rows = tx.rows(_TRACE, {"alias": alias(tx, scope, user_id), "now": now_ms})
    return Trace(*rows[0]) if rows else None


def leave_trace(tx: Transaction, scope: int, user_id: int, left: Trace, until_ms: int) -> None:
    key = alias(tx, scope, user_id)
    tx.execute(delete(traces).where(traces.c.alias == key))
    scope = 0 if scope == user_id else scope  # a personal wallet's would name its owner
    tx.execute(insert(traces).values(alias=key, scope=scope, until_ms=until_ms, **left._asdict()))


def level_traces(tx: Transaction, scope: int, opening: int) -> None:
    tx.execute(update(traces).where(traces.c.scope == scope).values(opening=opening))
