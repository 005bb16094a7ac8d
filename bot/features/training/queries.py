"""What the trainer keeps about a player."""

from sqlalchemy import select

from bot.store.schema import learners
from bot.store.transaction import Sql, Transaction

_SAVE = Sql(
    "INSERT INTO learners (user_id, state) VALUES (:user, :state) "
    "ON CONFLICT (user_id) DO UPDATE SET state = :state"
)


def state_of(tx: Transaction, user_id: int) -> str | None:
    state: str | None = tx.scalar(select(learners.c.state).where(learners.c.user_id == user_id))
    return state


def save(tx: Transaction, user_id: int, state: str) -> None:
    tx.send(_SAVE, {"user": user_id, "state": state})
