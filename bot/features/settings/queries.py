"""Changes that wait for a manager's confirmation. A button's id is too short to hold them."""

import json
from typing import Any

from sqlalchemy import Table, delete, insert

from bot.casino import hooks
from bot.store.schema import key_columns, metadata, number_columns, text_columns
from bot.store.transaction import Transaction

_KEPT_MS = 3_600_000

drafts = Table(
    "settings_drafts",
    metadata,
    *key_columns("id"),
    *number_columns("guild_id", "at_ms"),
    *text_columns("changes"),
)


def keep_draft(
    tx: Transaction, guild_id: int, draft_id: int, changes: dict[str, Any], now_ms: int
) -> None:
    row = {"id": draft_id, "guild_id": guild_id, "at_ms": now_ms, "changes": json.dumps(changes)}
    tx.execute(insert(drafts).values(row))


def take_draft(tx: Transaction, guild_id: int, draft_id: int) -> dict[str, Any] | None:
    """Remove a draft and return it, so that it is saved once at most."""
    theirs = delete(drafts).where(drafts.c.id == draft_id, drafts.c.guild_id == guild_id)
    texts = tx.scalars(theirs.returning(drafts.c.changes)).all()
    return dict(json.loads(texts[0])) if texts else None


@hooks.on_prune
def prune_drafts(tx: Transaction, now_ms: int) -> int:
    recent = drafts.c.at_ms.between(now_ms - _KEPT_MS, now_ms + _KEPT_MS)
    return tx.execute(delete(drafts).where(~recent)).rowcount
