"""A server's wallets in order of what they hold or have won, less those whose owners have left."""

from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, and_, func, select, text, update

from bot.store.schema import LISTED, PLAYED, wallets
from bot.store.transaction import Transaction

Ranking = Literal["worth", "net"]


class Row(NamedTuple):
    user_id: int
    name: str
    seen_ms: int
    amount: int


def _listed(scope: int, by: Ranking) -> ColumnElement[bool]:
    # In the indexes' own words, or SQLite would not use them.
    return and_(wallets.c.scope == scope, text(PLAYED if by == "net" else LISTED))


def ranked(
    tx: Transaction, scope: int, by: Ranking, skip: int, count: int, *, players_only: bool = False
) -> list[Row]:
    query = select(*wallets.c["user_id", "name", "seen_ms", by]).where(_listed(scope, by))
    query = query.where(wallets.c.rounds > 0) if players_only else query
    query = query.order_by(wallets.c[by].desc(), wallets.c.user_id.desc())
    return [Row(*row) for row in tx.execute(query.offset(skip).limit(count))]


def count(tx: Transaction, scope: int, by: Ranking, *, above: int | None = None) -> int:
    query = select(func.count()).select_from(wallets).where(_listed(scope, by))
    return tx.scalar(query if above is None else query.where(wallets.c[by] > above)) or 0


def note_member(tx: Transaction, scope: int, user_id: int, name: str | None, now_ms: int) -> None:
    """A name of None says that they have left, and an empty one that we could not find out."""
    row = update(wallets).where(wallets.c.scope == scope, wallets.c.user_id == user_id)
    tx.execute(row.values(seen_ms=now_ms, gone=name is None, **({"name": name} if name else {})))
