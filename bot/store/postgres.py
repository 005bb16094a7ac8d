"""A PostgreSQL connection that hangs up on a silent server.

TCP's own timeouts cannot, because the kernel under a frozen server still answers.
"""

import time
from collections.abc import Sequence
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult
from psycopg.waiting import Wait

from bot.store.transaction import Result

T = TypeVar("T")


class DeadlineConnection(psycopg.Connection[Any]):
    patience_s: int

    def run_pipeline(self, statements: Sequence[tuple[str, Sequence[Any]]]) -> list[Result]:
        """Run statements with values for `$1`, `$2` and so on in one round trip.

        This is pipeline mode as `psycopg.pq` offers it. `Connection.pipeline` writes each
        statement by itself, and PostgreSQL runs no timeout between them, so a process that froze
        there would keep its locks for good.
        """
        bound = []
        for text, values in statements:
            adapter = Transformer(self)
            dumped = adapter.dump_sequence(values, [PyFormat.TEXT] * len(values))
            bound.append((text.encode(self.info.encoding), dumped, adapter.types))
        try:
            self.pgconn.enter_pipeline_mode()
            for statement in bound:
                self.pgconn.send_query_params(*statement)
            self.pgconn.pipeline_sync()
            answers = self.wait(self._answers())
            self.pgconn.exit_pipeline_mode()
        except BaseException:
            self.close()  # it is in the middle of a pipeline
            raise
        return [self._result(answer) for answer in answers]

    def _answers(self) -> PQGen[list[PGresult]]:
        """Finish sending a pipeline, and collect the server's answer to each statement."""
        pgconn = self.pgconn
        answers: list[PGresult] = []
        while True:
            waiting_for = Wait.RW if pgconn.flush() else Wait.R  # flushing may read answers too
            while not pgconn.is_busy():
                if answer := pgconn.get_result():  # None parts one statement from the next
                    if answer.status == ExecStatus.PIPELINE_SYNC:
                        return answers
                    answers.append(answer)
                elif self.closed:
                    raise psycopg.OperationalError(pgconn.get_error_message())
            yield waiting_for
            pgconn.consume_input()

    def _result(self, answer: PGresult) -> Result:
        """Load a statement's rows, or raise its error."""
        if answer.status == ExecStatus.FATAL_ERROR:
            raise psycopg.errors.error_from_result(answer, self.info.encoding)
        adapter = Transformer(self)
        adapter.set_pgresult(answer)
        return Result(adapter.load_rows(0, answer.ntuples, tuple), answer.command_tuples or 0)

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        """Put the deadline on every statement, since psycopg has no setting for one."""
        began = time.perf_counter()
        try:
            return super().wait(gen, interval, self.patience_s)
        except psycopg.OperationalError:
            if time.perf_counter() - began < self.patience_s - interval:
                raise
        self.close()  # so that the other connections are replaced too
        raise psycopg.OperationalError(f"no answer in {self.patience_s} s")
