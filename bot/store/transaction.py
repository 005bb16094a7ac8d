"""A transaction that sends a click's statements together, to save round trips."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy import Connection, Engine, Table
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.exc import DBAPIError

Values = Mapping[str, Any]
_SQLITE = DefaultDialect(paramstyle="named")
_LIBPQ = DefaultDialect(paramstyle="numeric_dollar")


class Sql:
    """Plain SQL with `:name` for each value, as in SQLAlchemy's `text`.

    As there, a value is cast with `CAST(:name AS text)` or `(:name)::text`. SQLite needs no row
    lock, so it gets none.
    """

    def __init__(self, text: str, *, postgres: str = "") -> None:
        self.sqlite = str(
            sqlalchemy.text(text.removesuffix(" FOR UPDATE")).compile(dialect=_SQLITE)
        )
        compiled = sqlalchemy.text(postgres or text).compile(dialect=_LIBPQ)
        self.postgres = str(compiled)
        self.names = compiled.positiontup or []  # of $1, $2 and so on

    @staticmethod
    def insert(table: str, columns: Sequence[str], *, if_new: bool = False) -> "Sql":
        marks = ", ".join(f":{name}" for name in columns)
        ending = " ON CONFLICT DO NOTHING" if if_new else ""
        return Sql(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks}){ending}")

    @staticmethod
    def update(table: str, columns: list[str], keys: list[str]) -> "Sql":
        changes, where = ([f"{name} = :{name}" for name in names] for names in (columns, keys))
        return Sql(f"UPDATE {table} SET {', '.join(changes)} WHERE {' AND '.join(where)}")


_COMMIT = Sql("COMMIT")


class Result(NamedTuple):
    rows: list[Any]
    rowcount: int


class _Waiting(NamedTuple):
    text: str
    values: list[Any]
    if_no_row: type[Exception] | None


class Transaction(Connection):
    """A SQLAlchemy connection, with `send`, `rows` and `changes` for a click's path.

    To PostgreSQL, what is sent travels with the next statement whose answer is needed. After
    `reset`, the same object serves for the next transaction.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.has_answered = False
        self.asked: list[Any] = []
        self._waiting: list[_Waiting] = []
        self._is_sqlite = self.dialect.name == "sqlite"
        self._driver: Any = self.connection.driver_connection
        self._last = Result([], 0)

    def reset(self) -> bool:
        """Undo whatever was not committed, and say whether the connection can be used again."""
        self._waiting, self._last = [], Result([], 0)
        self.has_answered, self.asked = False, []
        if self.invalidated:
            return False
        try:
            self._driver.rollback()
        except self.dialect.loaded_dbapi.Error as error:
            self.invalidate(error)
            return False
        self.rollback()  # only SQLAlchemy's own note of a transaction is left
        return True

    def send(self, sql: Sql, values: Values, *, if_no_row: type[Exception] | None = None) -> None:
        """Run a statement whose answer is not needed. On PostgreSQL it waits for `flush`."""
        if not self._is_sqlite:
            bound = [values[name] for name in sql.names]
            self._waiting.append(_Waiting(sql.postgres, bound, if_no_row))
            return
        with self._errors_wrapped():
            cursor = self._driver.execute(sql.sqlite, values)
            self._receive(Result(cursor.fetchall(), cursor.rowcount), if_no_row)

    def changes(self, sql: Sql, values: Values) -> int:
        """Run a statement now, and return how many rows it changed."""
        self.send(sql, values)
        self.flush()
        return self._last.rowcount

    def rows(self, sql: Sql, values: Values) -> list[Any]:
        self.send(sql, values)
        self.flush()
        return self._last.rows

    def flush(self) -> None:
        """Run every waiting statement, in one round trip."""
        if not self._waiting:
            return
        batch, self._waiting = self._waiting, []
        with self._errors_wrapped():
            results = self._driver.run_pipeline([(each.text, each.values) for each in batch])
        for each, result in zip(batch, results, strict=True):
            self._receive(result, each.if_no_row)

    def check(self) -> None:
        """Run any waiting statement that may refuse, so that a commit is not sent with it."""
        if any(each.if_no_row for each in self._waiting):
            self.flush()

    def finish(self) -> None:
        if self._is_sqlite and not self._driver.in_transaction:
            return  # a check for damage has rolled it back
        self.send(_COMMIT, {})
        self.flush()

    def _receive(self, result: Result, if_no_row: type[Exception] | None) -> None:
        self._last, self.has_answered = result, True
        if if_no_row and not result.rowcount:
            raise if_no_row

    @contextmanager
    def _errors_wrapped(self) -> Iterator[None]:
        """Do with a driver's error what SQLAlchemy would."""
        base = self.dialect.loaded_dbapi.Error
        try:
            yield
        except base as error:
            lost = self.dialect.is_disconnect(error, self.connection, None)
            if lost:
                self.invalidate(error)
            raise DBAPIError.instance(
                None, None, error, base, connection_invalidated=lost, dialect=self.dialect
            ) from error


def insert_new(tx: Transaction, table: Table, values: Values) -> bool:
    """Insert a row unless a unique key already has it, and say whether it went in."""
    return tx.changes(_insert_if_new(table.name, tuple(values)), values) == 1


def insert_any_new(tx: Transaction, table: Table, rows: Iterable[Values]) -> None:
    """Insert those rows that no unique key has yet, without waiting for an answer."""
    for row in rows:
        tx.send(_insert_if_new(table.name, tuple(row)), row)


@cache
def _insert_if_new(table: str, columns: tuple[str, ...]) -> Sql:
    return Sql.insert(table, columns, if_new=True)
