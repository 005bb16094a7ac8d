"""When a table's message comes down to the bottom of its chat."""

from bot.casino import settings
from bot.store import deletions, tables
from bot.store.deletions import Deletion
from bot.store.transaction import Transaction

_TO_REPOST_MS = 10_000  # if the old message still serves by then, the repost was cut short


def begin(tx: Transaction, table_id: int, message_id: int, now_ms: int) -> bool:
    """Say whether a buried table may come down. If so, list its message for deletion first."""
    row = tables.get(tx, table_id, lock=False)
    if row is None or not settings.of_server(tx, row.guild_id).repost:
        return False
    deletions.add(tx, Deletion.of(row, message_id), now_ms + _TO_REPOST_MS)
    return True
