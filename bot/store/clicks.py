"""The interactions that have been dealt with."""

from sqlalchemy import text

from bot.store.database import Transaction
from bot.store.inserts import insert_new
from bot.store.schema import clicks

# One statement, so that the lock costs no round trip.
_LOCK_AND_RECORD = text(
    "INSERT INTO clicks (id, at_ms, era) SELECT :id, :at_ms, :era "
    "FROM (SELECT pg_advisory_xact_lock(:user)) AS locked ON CONFLICT DO NOTHING"
)


def record(tx: Transaction, interaction_id: int, user_id: int, now_ms: int) -> bool:
    """Also take the user's lock, as `users.lock` does."""
    row = {"id": interaction_id, "at_ms": now_ms, "era": 2}
    if tx.dialect.name == "postgresql":
        return tx.execute(_LOCK_AND_RECORD, row | {"user": user_id}).rowcount == 1
    return insert_new(tx, clicks, row)
