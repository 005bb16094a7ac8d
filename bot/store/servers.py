"""Each server's settings, as JSON that holds only what was changed."""

import json

from sqlalchemy import update

from bot.store.schema import servers
from bot.store.transaction import Sql, Transaction, insert_any_new

_BY_ID = "SELECT settings FROM servers WHERE guild_id = :guild"
_READ, _LOCK = Sql(_BY_ID), Sql(f"{_BY_ID} FOR UPDATE")


def settings(tx: Transaction, guild_id: int, *, lock: bool = False) -> dict[str, object]:
    if lock:
        insert_any_new(tx, servers, [{"guild_id": guild_id, "settings": "{}"}])
    rows = tx.rows(_LOCK if lock else _READ, {"guild": guild_id})
    return dict(json.loads(rows[0][0])) if rows else {}


def save_settings(tx: Transaction, guild_id: int, values: dict[str, object]) -> None:
    row = update(servers).where(servers.c.guild_id == guild_id)
    tx.execute(row.values(settings=json.dumps(values)))
