"""How often something may be done. Each is kept under a keyed hash, so it outlasts `forget-me`."""

from sqlalchemy import select, update

from bot.store.aliases import keyed_hash
from bot.store.schema import cooldowns
from bot.store.transaction import Transaction, insert_new


def take(tx: Transaction, name: str, now_ms: int, every_ms: int, burst: int = 1) -> int | None:
    """Count one use, or else return when the next is allowed.

    Up to `burst` can be used at once, and one comes back every `every_ms`.
    """
    key = keyed_hash(tx, name)
    theirs = cooldowns.c.owner_id == key
    insert_new(tx, cooldowns, {"owner_id": key, "until_ms": now_ms})
    until_ms = tx.scalar(select(cooldowns.c.until_ms).where(theirs).with_for_update()) or 0
    # One that ends implausibly late was begun by a clock that was wrong.
    if not now_ms <= until_ms <= now_ms + (burst + 1) * every_ms:
        until_ms = now_ms
    if (free_ms := until_ms - (burst - 1) * every_ms) > now_ms:
        return free_ms
    tx.execute(update(cooldowns).where(theirs).values(until_ms=until_ms + every_ms))
    return None
