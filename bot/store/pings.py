"""The pings that are out, and who wants none."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, case, delete, select, update

from bot.store.inserts import insert_new
from bot.store.schema import muted, pings, tables
from bot.store.tables import Shards, on_shards
from bot.store.transaction import Transaction


class Ping(NamedTuple):
    table_id: int
    user_id: int
    question: int


def _is(ping: Ping) -> list[ColumnElement[bool]]:
    return [pings.c[name] == value for name, value in ping._asdict().items()]


def add(tx: Transaction, ping: Ping, guild_id: int) -> bool:
    return insert_new(tx, pings, ping._asdict() | {"guild_id": guild_id})


def note_message(tx: Transaction, ping: Ping, message_id: int) -> bool:
    return tx.execute(update(pings).where(*_is(ping)).values(message_id=message_id)).rowcount == 1


def remove(tx: Transaction, ping: Ping) -> int | None:
    """Return its message, if it has one yet."""
    found: int | None = tx.scalar(delete(pings).where(*_is(ping)).returning(pings.c.message_id))
    return found


def at_table(tx: Transaction, table_id: int, *, unknown_too: bool) -> list[Ping]:
    query = select(*pings.c[Ping._fields]).where(pings.c.table_id == table_id)
    query = query if unknown_too else query.where(pings.c.message_id.is_not(None))
    return [Ping(*row) for row in tx.execute(query)]


def all_out(tx: Transaction, shards: Shards) -> dict[Ping, int | None]:
    """With each whose message is not known, give its channel."""
    lost_in = case((pings.c.message_id.is_(None), tables.c.channel_id))
    query = select(*pings.c[Ping._fields], lost_in).where(on_shards(shards, pings.c.guild_id))
    rows = tx.execute(query.outerjoin(tables, tables.c.id == pings.c.table_id))
    return {Ping(*row[:-1]): row[-1] for row in rows}


def is_muted(tx: Transaction, user_id: int) -> bool:
    return tx.scalar(select(muted.c.user_id).where(muted.c.user_id == user_id)) is not None


def set_muted(tx: Transaction, user_id: int, is_muted: bool) -> None:
    if is_muted:
        insert_new(tx, muted, {"user_id": user_id})
    else:
        tx.execute(delete(muted).where(muted.c.user_id == user_id))
