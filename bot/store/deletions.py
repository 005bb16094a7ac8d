"""Messages that are to be deleted. Each is stored first, so that a crash leaves no old copy."""

from typing import NamedTuple

from sqlalchemy import delete, select

from bot.store import chores
from bot.store.chores import Chore
from bot.store.schema import deletions
from bot.store.tables import TableRow
from bot.store.transaction import Transaction, insert_new


class Deletion(NamedTuple):
    message_id: int
    table_id: int  # 0 if it showed none
    guild_id: int
    channel_id: int

    @staticmethod
    def of(table: TableRow, message_id: int) -> "Deletion":
        return Deletion(message_id, table.id, table.guild_id, table.channel_id)


def add(tx: Transaction, message: Deletion, at_ms: int = 0) -> None:
    insert_new(tx, deletions, message._asdict())
    chores.ask(tx, Chore(chores.Kind.DELETE, message.channel_id, message.guild_id), at_ms)


def remove(tx: Transaction, message_id: int) -> None:
    tx.execute(delete(deletions).where(deletions.c.message_id == message_id))


def in_channel(tx: Transaction, channel_id: int) -> list[Deletion]:
    query = select(*deletions.c[Deletion._fields]).where(deletions.c.channel_id == channel_id)
    return [Deletion(*row) for row in tx.execute(query)]


def ask_for_strays(tx: Transaction) -> None:
    """Ask for the deletions that release 1.1.0 left, which it stored with no chore."""
    for channel_id, guild_id in tx.execute(select(*deletions.c["channel_id", "guild_id"])):
        chores.ask(tx, Chore(chores.Kind.DELETE, channel_id, guild_id))
