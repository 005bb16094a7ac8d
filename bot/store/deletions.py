"""Messages that are to be deleted. Keeping them here lets that outlive a crash or an outage."""

from typing import NamedTuple

from sqlalchemy import delete, select

from bot.store.inserts import insert_new
from bot.store.schema import litter
from bot.store.tables import Shards, TableRow, on_shards
from bot.store.transaction import Transaction


class Deletion(NamedTuple):
    message_id: int
    table_id: int
    guild_id: int
    channel_id: int

    @staticmethod
    def of(table: TableRow, message_id: int) -> "Deletion":
        return Deletion(message_id, table.id, table.guild_id, table.channel_id)


def add(tx: Transaction, piece: Deletion) -> Deletion:
    insert_new(tx, litter, piece._asdict())
    return piece


def remove(tx: Transaction, message_id: int) -> None:
    tx.execute(delete(litter).where(litter.c.message_id == message_id))


def lying_about(tx: Transaction, shards: Shards) -> list[Deletion]:
    query = select(*litter.c[Deletion._fields]).where(on_shards(shards, litter.c.guild_id))
    return [Deletion(*row) for row in tx.execute(query)]
