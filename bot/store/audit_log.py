"""Rows of the managers' log."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import insert, select, update

from bot.store.ledger import Kind
from bot.store.schema import ledger, log
from bot.store.transaction import Transaction


class LogRow(NamedTuple):
    at_ms: int
    guild_id: int
    actor_id: int | None
    user_id: int | None
    post_in: int | None  # a channel, until it has been posted there
    locale: str
    details: str  # JSON, in the column `deed`


class Imported(NamedTuple):
    """What an import did to one bankroll. The ledger has it, so the log needs no row for each."""

    at_ms: int
    actor_id: int | None
    to_wallet: int
    balance: int


_COLUMNS = [*log.c[LogRow._fields[:-1]], log.c.deed]
_ROWS = select(*_COLUMNS)


def add(tx: Transaction, row: LogRow) -> None:
    tx.execute(insert(log).inline(), {c.name: each for c, each in zip(_COLUMNS, row, strict=True)})


def newest(
    tx: Transaction, guild_id: int, user_id: int | None, skip: int, count: int
) -> list[LogRow]:
    here = log.c.guild_id == guild_id
    theirs = (here & (log.c.user_id == user_id)) | (here & (log.c.actor_id == user_id))
    query = _ROWS.where(theirs if user_id else here).order_by(log.c.id.desc())
    return [LogRow(*row) for row in tx.execute(query.offset(skip).limit(count))]


def newest_imports(tx: Transaction, guild_id: int, user_id: int, count: int) -> list[Imported]:
    theirs = ledger.c.user_id == user_id, ledger.c.scope == guild_id
    query = select(*ledger.c[Imported._fields]).where(*theirs, ledger.c.kind == Kind.IMPORT.value)
    return [Imported(*row) for row in tx.execute(query.order_by(ledger.c.id.desc()).limit(count))]


def next_to_post(tx: Transaction, guild_id: int) -> tuple[int, LogRow] | None:
    query = _ROWS.add_columns(log.c.id).where(
        log.c.guild_id == guild_id, log.c.post_in.is_not(None)
    )
    row = tx.execute(query.order_by(log.c.id).limit(1)).first()
    return None if row is None else (row.id, LogRow(*row[:-1]))


def note_posted(tx: Transaction, row_id: int) -> None:
    tx.execute(update(log).where(log.c.id == row_id).values(post_in=None))


def unname(tx: Transaction, user_id: int, rewrite: Callable[[str], str]) -> None:
    """Take a user out of the entries about them, but for those that they made themselves."""
    by_others = log.c.user_id == user_id, log.c.actor_id.is_distinct_from(user_id)
    for row_id, text in tx.execute(select(log.c.id, log.c.deed).where(*by_others)).all():
        tx.execute(update(log).where(log.c.id == row_id).values(user_id=None, deed=rewrite(text)))
