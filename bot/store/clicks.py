"""The interactions that have been dealt with."""

from bot.store.transaction import Sql, Transaction

_RECORD = Sql(
    "INSERT INTO clicks (id, at_ms, era) VALUES (:id, :at_ms, 2) ON CONFLICT DO NOTHING",
    postgres="INSERT INTO clicks (id, at_ms, era) SELECT :id, :at_ms, 2 "
    "FROM (SELECT pg_advisory_xact_lock(:user)) AS locked ON CONFLICT DO NOTHING",
)


class RepeatedError(Exception):
    """The interaction has been dealt with already, here or by another process."""


def record(tx: Transaction, interaction_id: int, user_id: int, now_ms: int) -> None:
    """Record an interaction and take a user's lock. A repeat fails this or the next step."""
    row = {"id": interaction_id, "at_ms": now_ms, "user": user_id}
    tx.send(_RECORD, row, if_no_row=RepeatedError)
