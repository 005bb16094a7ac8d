"""A transaction that sends a click's statements together, and spares them SQLAlchemy's work."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

Values = Mapping[str, Any]
_VALUE = re.compile(r":(\w+)")


class Sql:
    """Plain SQL with `:name` for each value. SQLite needs no row lock, so it gets none."""

    def __init__(self, text: str, *, postgres: str = "") -> None:
        self.sqlite = text.removesuffix(" FOR UPDATE")
        self.names = list(dict.fromkeys(_VALUE.findall(postgres or text)))
        self.postgres = _VALUE.sub(
            lambda name: f"{{{self.names.index(name[1])}}}", postgres or text
        )

    @staticmethod
    def insert(table: str, columns: Sequence[str], *, if_new: bool = False) -> "Sql":
        marks = ", ".join(f":{name}" for name in columns)
        ending = " ON CONFLICT DO NOTHING" * if_new
        return Sql(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks}){ending}")

    @staticmethod
    def update(table: str, columns: list[str], keys: list[str]) -> "Sql":
        changes, where = ([f"{name} = :{name}" for name in names] for names in (columns, keys))
        return Sql(f"UPDATE {table} SET {', '.join(changes)} WHERE {' AND '.join(where)}")


_COMMIT = Sql("COMMIT")
_PREPARED_NO_MORE = ("0A000", "26000")  # a migration has changed its columns, or it is gone


class _Waiting(NamedTuple):
    text: str
    if_no_row: type[Exception] | None


class Transaction(Connection):
    """`send`, `rows` and `changes` are for a click's path. Everything else is ordinary SQLAlchemy.

    To PostgreSQL, what is sent travels with the next statement whose answer is needed. After
    `reset`, the same object serves for the next transaction.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.has_answered = False
        self.asked: list[Any] = []
        self._waiting: list[_Waiting] = []
        self._is_sqlite = self.dialect.name == "sqlite"
        driver: Any = self.connection.driver_connection
        self._cursor = driver.cursor() if self._is_sqlite else driver.text_cursor()
        self._may_prepare = not self._is_sqlite and driver.is_direct
        self._prepared: dict[Sql, str] = {}
        self._in_doubt: list[Sql] = []  # whose PREPARE is not known to have run
        self._numbers = count()

    def reset(self) -> bool:
        """Undo whatever was not committed, and say whether the connection can be used again."""
        self._waiting, self.has_answered, self.asked = [], False, []
        while self._in_doubt:
            del self._prepared[self._in_doubt.pop()]
        if self.invalidated:
            return False
        try:
            self._cursor.connection.rollback()
        except self.dialect.loaded_dbapi.Error as error:
            self.invalidate(error)
            return False
        self.rollback()  # only SQLAlchemy's own note of a transaction is left
        return True

    def send(self, sql: Sql, values: Values, *, if_no_row: type[Exception] | None = None) -> None:
        if self._is_sqlite:
            self._run(sql.sqlite, values)
            if if_no_row and not self._cursor.rowcount:
                raise if_no_row
        else:
            literals = [self._literal(values[name]) for name in sql.names]
            if literals and self._may_prepare:
                text = (
                    f"EXECUTE {self._prepared.get(sql) or self._prepare(sql)}({','.join(literals)})"
                )
            else:
                text = sql.postgres.format(*literals)
            self._waiting.append(_Waiting(text, if_no_row))

    def _prepare(self, sql: Sql) -> str:
        """Spare the server its parsing and planning, which are most of a statement's cost."""
        name = self._prepared[sql] = f"s{next(self._numbers)}"
        marks = (f"${place}" for place in range(1, len(sql.names) + 1))
        self._waiting.append(_Waiting(f"PREPARE {name} AS {sql.postgres.format(*marks)}", None))
        self._in_doubt.append(sql)
        return name

    def _literal(self, value: object) -> str:
        if type(value) is int and value >= 0:  # nearly every value, and the driver is slow
            return str(value)
        try:
            quoted: str = self._cursor.connection.quote(value)
        except self.dialect.loaded_dbapi.Error as error:
            raise self._wrapped(error) from error
        return quoted

    def changes(self, sql: Sql, values: Values) -> int:
        """Say how many rows a statement changed."""
        self.send(sql, values)
        self.flush()
        return int(self._cursor.rowcount)

    def rows(self, sql: Sql, values: Values) -> list[Any]:
        self.send(sql, values)
        self.flush()
        try:
            return list(self._cursor.fetchall())
        except self.dialect.loaded_dbapi.Error as error:
            raise self._wrapped(error) from error

    def flush(self) -> None:
        if not self._waiting:
            return
        batch, self._waiting = self._waiting, []
        self._run(";".join(each.text for each in batch), None)
        self._in_doubt.clear()
        for place, each in enumerate(batch):
            if place:
                self._cursor.nextset()
            if each.if_no_row and not self._cursor.rowcount:
                raise each.if_no_row

    def check(self) -> None:
        """Hear of anything that must stop a commit, which would otherwise go with it."""
        if any(each.if_no_row for each in self._waiting):
            self.flush()

    def finish(self) -> None:
        if self._is_sqlite and not self._cursor.connection.in_transaction:
            return  # a check for damage has rolled it back
        self.send(_COMMIT, {})
        self.flush()

    def _run(self, text: str, values: Values | None) -> None:
        try:
            self._cursor.execute(text, values)
        except self.dialect.loaded_dbapi.Error as error:
            raise self._wrapped(error) from error
        self.has_answered = True

    def _wrapped(self, error: Any) -> Exception:
        """Do with a driver's error what SQLAlchemy would."""
        if getattr(error, "sqlstate", None) in _PREPARED_NO_MORE:
            self._prepared, self._in_doubt = {}, []
        lost = self.dialect.is_disconnect(error, self.connection, None)
        if lost:
            self.invalidate(error)
        base = self.dialect.loaded_dbapi.Error
        wrapped: Exception = DBAPIError.instance(
            None, None, error, base, connection_invalidated=lost, dialect=self.dialect
        )
        return wrapped
