"""Make each interaction count once, even when it is refused."""

from bot.store.database import Transaction
from bot.store.inserts import insert_new
from bot.store.schema import clicks


def claim(tx: Transaction, interaction_id: int, now_ms: int) -> bool:
    if not insert_new(tx, clicks, {"id": interaction_id, "at_ms": now_ms}):
        return False
    tx.exec_driver_sql("SAVEPOINT claimed")
    return True


def undo_all_but_the_claim(tx: Transaction) -> None:
    tx.exec_driver_sql("ROLLBACK TO SAVEPOINT claimed")
