"""Messages that are to be deleted. Keeping them here lets that outlive a crash or an outage."""

from typing import NamedTuple

from sqlalchemy import delete, select

from bot.store.inserts import insert_new
from bot.store.schema import litter
from bot.store.tables import Shards, TableRow, on_shards
from bot.store.transaction import Transaction


class Litter(NamedTuple):
    message_id: int
    table_id: int
    guild_id: int
    channel_id: int

    @staticmethod
    def of(table: TableRow, message_id: int) -> "Litter":
        return Litter(message_id, table.id, table.guild_id, table.channel_id)


def add(tx: Transaction, piece: Litter) -> Litter:
    insert_new(tx, litter, piece._asdict())
    return piece


def remove(tx: Transaction, message_id: int) -> None:
    tx.execute(delete(litter).where(litter.c.message_id == message_id))


def lying_about(tx: Transaction, shards: Shards) -> list[Litter]:
    query = select(*litter.c[Litter._fields]).where(on_shards(shards, litter.c.guild_id))
    return [Litter(*row) for row in tx.execute(query)]
