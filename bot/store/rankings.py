"""A server's ranked wallets, in order of what they hold or have won, and then of rounds played."""

from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, and_, func, select, text, tuple_

from bot.store.eligibility import banned_ids
from bot.store.schema import LISTED, PLAYED, wallets
from bot.store.transaction import Transaction

Measure = Literal["worth", "net"]


class Ranking(NamedTuple):
    by: Measure
    least_rounds: int = 0  # that a place needs in a season, where more rounds also break a tie


class Row(NamedTuple):
    user_id: int
    name: str
    amount: int
    rounds: int


def _listed(scope: int, ranking: Ranking) -> ColumnElement[bool]:
    # In the indexes' own words, or SQLite would not use them.
    listed = and_(wallets.c.scope == scope, text(PLAYED if ranking.by == "net" else LISTED))
    return listed & (wallets.c.rounds >= ranking.least_rounds) if ranking.least_rounds else listed


def ranked(
    tx: Transaction, scope: int, ranking: Ranking, now_ms: int, skip: int, count: int
) -> list[Row]:
    query = select(*wallets.c["user_id", "name", ranking.by, "rounds"]).where(
        _listed(scope, ranking), wallets.c.user_id.not_in(banned_ids(scope, now_ms))
    )
    query = query.order_by(*(each.desc() for each in wallets.c[ranking.by, "rounds", "user_id"]))
    return [Row(*row) for row in tx.execute(query.offset(skip).limit(count))]


def count(
    tx: Transaction, scope: int, ranking: Ranking, now_ms: int, *, above: Row | None = None
) -> int:
    query = select(func.count()).select_from(wallets).where(_listed(scope, ranking))
    if above and ranking.least_rounds:
        score = tuple_(wallets.c[ranking.by], wallets.c.rounds)
        query = query.where(score > (above.amount, above.rounds))
    elif above:
        query = query.where(wallets.c[ranking.by] > above.amount)
    total = tx.scalar(query) or 0
    # Taking the few banned away is quicker than testing each wallet for a ban.
    if banned := tx.scalars(banned_ids(scope, now_ms)).all():
        total -= tx.scalar(query.where(wallets.c.user_id.in_(banned))) or 0
    return total
