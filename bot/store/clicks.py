"""The interactions that have been dealt with."""

from bot.store.database import Transaction
from bot.store.inserts import insert_new
from bot.store.schema import clicks


def record(tx: Transaction, interaction_id: int, now_ms: int) -> bool:
    return insert_new(tx, clicks, {"id": interaction_id, "at_ms": now_ms, "era": 2})
