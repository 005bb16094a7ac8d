"""A PostgreSQL connection that hangs up on a silent server.

TCP's own timeouts cannot, because the kernel under a frozen server still answers.
"""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.adapt import Transformer

T = TypeVar("T")


class ImpatientConnection(psycopg.Connection[Any]):
    patience_s: int
    is_direct: bool  # with no pooler between, which would lose its prepared statements

    def text_cursor(self) -> psycopg.ClientCursor[Any]:
        """One that can send several statements as one text, with their values `quote`d."""
        self._quoting = Transformer(self)
        return psycopg.ClientCursor(self)

    def quote(self, value: object) -> str:
        return (
            "NULL"
            if value is None
            else self._quoting.as_literal(value).decode(self._quoting.encoding)
        )

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        began = time.perf_counter()
        try:
            return super().wait(gen, interval, self.patience_s)
        except psycopg.OperationalError:
            if time.perf_counter() - began < self.patience_s - interval:
                raise
        self.close()  # so that the other connections are replaced too
        raise psycopg.OperationalError(f"no answer in {self.patience_s} s")
