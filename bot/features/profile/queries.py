"""The badges that each player has earned in a server, and what they have bought and use there."""

import json
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Column, Index, Table, Text, insert, select

from bot.store.schema import key_columns, metadata, text_columns
from bot.store.transaction import Sql, Transaction, insert_new


def _per_player(name: str, *columns: Column[Any]) -> Table:
    keys = key_columns("user_id", "guild_id")
    return Table(name, metadata, *keys, *columns, Index(f"{name}_by_server", "guild_id"))


badges = _per_player("badges", Column("badge", Text, primary_key=True))
purchases = _per_player("purchases", Column("item", BigInteger, primary_key=True))
looks = _per_player("looks", *text_columns("felt", "back"))

_CHOOSE = Sql(
    "INSERT INTO looks (user_id, guild_id, felt, back) VALUES (:user_id, :guild_id, :felt, :back) "
    "ON CONFLICT (user_id, guild_id) DO UPDATE SET felt = :felt, back = :back"
)
_CHOSEN = Sql(
    "SELECT felt, back, (SELECT settings FROM servers WHERE guild_id = :guild_id) "
    "FROM looks WHERE user_id = :user_id AND guild_id = :guild_id"
)


class Player(NamedTuple):
    guild_id: int
    user_id: int


def add_badge(tx: Transaction, player: Player, key: str) -> bool:
    """Say whether it is new."""
    return insert_new(tx, badges, player._asdict() | {"badge": key})


def badges_of(tx: Transaction, player: Player) -> set[str]:
    return set(tx.scalars(select(badges.c.badge).filter_by(**player._asdict())))


def add_purchase(tx: Transaction, player: Player, item: int) -> None:
    tx.execute(insert(purchases).values(**player._asdict(), item=item))


def purchases_of(tx: Transaction, player: Player) -> set[int]:
    return set(tx.scalars(select(purchases.c.item).filter_by(**player._asdict())))


def choose_look(tx: Transaction, player: Player, felt: str, back: str) -> None:
    tx.send(_CHOOSE, player._asdict() | {"felt": felt, "back": back})


def chosen_look(tx: Transaction, player: Player) -> tuple[str, str, dict[str, Any]] | None:
    """Return a felt and a back with the server's settings, since a deal has to wait for both."""
    rows = tx.rows(_CHOSEN, player._asdict())
    return next(((felt, back, json.loads(server or "{}")) for felt, back, server in rows), None)
