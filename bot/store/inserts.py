"""An insert that gives way to an existing row, in either dialect."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from sqlalchemy import Table

from bot.store.transaction import Sql, Transaction


def insert_new(tx: Transaction, table: Table, values: dict[str, Any]) -> bool:
    """Insert a row unless a unique key already has it, and say whether it went in."""
    return tx.changes(_statement(table.name, tuple(values)), values) == 1


def insert_any_new(tx: Transaction, table: Table, rows: Iterable[dict[str, Any]]) -> None:
    """Likewise, without waiting to hear."""
    for row in rows:
        tx.send(_statement(table.name, tuple(row)), row)


@cache
def _statement(table: str, columns: tuple[str, ...]) -> Sql:
    return Sql.insert(table, columns, if_new=True)
