"""The spans of time in which the bot was running."""

from sqlalchemy import delete, func, select, update

from bot.store.schema import uptimes
from bot.store.transaction import Transaction, insert_new


def note_running(tx: Transaction, now_ms: int, within_ms: int) -> None:
    """Carry the last span on to now if it ended this recently, or else begin another."""
    tx.execute(delete(uptimes).where(uptimes.c.from_ms > now_ms + within_ms))  # by a wrong clock
    recent = update(uptimes).where(uptimes.c.to_ms >= now_ms - within_ms)
    if not tx.execute(recent.values(to_ms=now_ms)).rowcount:
        insert_new(tx, uptimes, {"from_ms": now_ms, "to_ms": now_ms})


def down_ms(tx: Transaction, from_ms: int, to_ms: int) -> int:
    """Say for how much of this time the bot was down. Before any record, it counts as up."""
    first_ms = tx.scalar(select(func.min(uptimes.c.from_ms)))
    if first_ms is None:
        return 0
    from_ms = max(from_ms, first_ms)
    spans = select(uptimes).where(uptimes.c.from_ms < to_ms, uptimes.c.to_ms > from_ms)
    up_ms = sum(min(span.to_ms, to_ms) - max(span.from_ms, from_ms) for span in tx.execute(spans))
    return max(to_ms - from_ms - int(up_ms), 0)
