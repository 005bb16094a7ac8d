"""The pings that are out."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, update

from bot.store import chores
from bot.store.schema import pings
from bot.store.transaction import Transaction, insert_new


class Ping(NamedTuple):
    table_id: int
    user_id: int
    question: int


def _is(ping: Ping) -> list[ColumnElement[bool]]:
    return [pings.c[name] == value for name, value in ping._asdict().items()]


def add(tx: Transaction, ping: Ping, guild_id: int) -> bool:
    return insert_new(tx, pings, ping._asdict() | {"guild_id": guild_id})


def note_message(tx: Transaction, ping: Ping, message_id: int) -> None:
    """Store a ping's message, or 0 if Discord refused it."""
    tx.execute(update(pings).where(*_is(ping)).values(message_id=message_id))


def remove(tx: Transaction, ping: Ping) -> None:
    tx.execute(delete(pings).where(*_is(ping)))


def at_table(tx: Transaction, table_id: int) -> dict[Ping, int | None]:
    query = select(*pings.c[Ping._fields], pings.c.message_id).where(pings.c.table_id == table_id)
    return {Ping(*row[:-1]): row[-1] for row in tx.execute(query)}


def ask_for_strays(tx: Transaction) -> None:
    """Have each ping that is out looked at, since release 1.1.0 stored them with no chore."""
    for table_id, guild_id in tx.execute(select(*pings.c["table_id", "guild_id"])):
        chores.ask(tx, chores.Chore(chores.Kind.PING, table_id, guild_id))
