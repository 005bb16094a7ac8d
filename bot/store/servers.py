"""Each server's settings, as JSON that holds only what was changed."""

import json

from sqlalchemy import select, update

from bot.store.inserts import insert_new
from bot.store.schema import servers
from bot.store.transaction import Transaction


def settings(tx: Transaction, guild_id: int, *, lock: bool = False) -> dict[str, object]:
    query = select(servers.c.settings).where(servers.c.guild_id == guild_id)
    if lock:
        insert_new(tx, servers, {"guild_id": guild_id, "settings": "{}"})
        query = query.with_for_update()
    return dict(json.loads(tx.scalar(query) or "{}"))


def save_settings(tx: Transaction, guild_id: int, values: dict[str, object]) -> None:
    row = update(servers).where(servers.c.guild_id == guild_id)
    tx.execute(row.values(settings=json.dumps(values)))
