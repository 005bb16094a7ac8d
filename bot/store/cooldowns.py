"""How long each user and each channel must wait before the next share."""

from sqlalchemy import delete, select

from bot.store.inserts import insert_new
from bot.store.schema import cooldowns
from bot.store.transaction import Transaction


def begin(tx: Transaction, owner_id: int, now_ms: int, length_ms: int) -> int | None:
    """Begin a cooldown, or return when the one that is running ends."""
    theirs, until = cooldowns.c.owner_id == owner_id, cooldowns.c.until_ms
    # One that ends implausibly late was begun by a clock that was wrong.
    tx.execute(delete(cooldowns).where(theirs, ~until.between(now_ms + 1, now_ms + 2 * length_ms)))
    if insert_new(tx, cooldowns, {"owner_id": owner_id, "until_ms": now_ms + length_ms}):
        return None
    return tx.scalar(select(until).where(theirs)) or now_ms
