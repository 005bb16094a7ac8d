"""The mistakes that each player repeats, and what they cost."""

from typing import NamedTuple

from sqlalchemy import select

from bot.store.schema import habits
from bot.store.transaction import Sql, Transaction


class Habit(NamedTuple):
    situation: str
    chosen: str
    better: str
    times: int
    cost: int  # the expected loss, summed over all those times


_ADD = Sql(
    "INSERT INTO habits (user_id, scope, situation, chosen, better, times, cost) "
    "VALUES (:user, :scope, :situation, :chosen, :better, :times, :cost) "
    "ON CONFLICT (user_id, scope, situation, chosen, better) "
    "DO UPDATE SET times = habits.times + :times, cost = habits.cost + :cost"
)


def add(tx: Transaction, scope: int, user_id: int, habit: Habit) -> None:
    tx.send(_ADD, {"user": user_id, "scope": scope, **habit._asdict()})


def costliest(tx: Transaction, scope: int, user_id: int, most: int) -> list[Habit]:
    query = select(*habits.c[Habit._fields]).where(
        habits.c.user_id == user_id, habits.c.scope == scope
    )
    return [Habit(*row) for row in tx.execute(query.order_by(habits.c.cost.desc()).limit(most))]
