"""An insert that gives way to an existing row, in either dialect."""

from functools import cache
from typing import Any

from sqlalchemy import Executable, Table, text

from bot.store.transaction import Transaction


def insert_new(tx: Transaction, table: Table, values: dict[str, Any]) -> bool:
    """Insert a row unless a unique key already has it, and say whether it went in."""
    return tx.execute(_statement(table.name, tuple(values)), values).rowcount == 1


def insert_any_new(tx: Transaction, table: Table, rows: list[dict[str, Any]]) -> None:
    tx.execute(_statement(table.name, tuple(rows[0])), rows)


@cache
def _statement(table: str, columns: tuple[str, ...]) -> Executable:
    # Both databases take this same SQL, whereas SQLAlchemy has a construct for each.
    names, marks = ", ".join(columns), ", ".join(f":{name}" for name in columns)
    return text(f"INSERT INTO {table} ({names}) VALUES ({marks}) ON CONFLICT DO NOTHING")
