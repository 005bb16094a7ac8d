"""Run whole transactions on database threads, so that none can wait on Discord."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError

from bot.store.engine import POSTGRES_CONNECTIONS, make_engine
from bot.store.errors import BusyError, UnavailableError, UnconfirmedError
from bot.store.url import parse_url

Transaction: TypeAlias = Connection
T = TypeVar("T")

MAX_WAITING = 200
MAX_WAIT_S = 1.0
_STRAINED = 6
_DEADLOCK = "40P01"


class Database:
    def __init__(self, url: str) -> None:
        self._url = parse_url(url)
        self.engine = make_engine(self._url)
        self.file = Path(self._url.database or "") if self._url.drivername == "sqlite" else None
        threads = 1 if self.file else POSTGRES_CONNECTIONS
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="database")
        self._background = asyncio.Semaphore(4)
        self._waiting = 0

    def __str__(self) -> str:
        if self.file:
            return f"SQLite at {self.file}"
        return f"PostgreSQL database {self._url.database} on {self._url.host or 'this machine'}"

    @property
    def is_strained(self) -> bool:
        return self._waiting > _STRAINED

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[Transaction]:
        """Commit if the block ends well. A reading transaction sees one moment throughout."""
        committing = False
        try:
            with self.engine.connect() as tx:
                self._begin(tx, write)
                yield tx
                committing = write
                tx.commit()
        except IntegrityError:
            raise  # our own mistake, not an outage
        except DBAPIError as error:
            unsure = committing and error.connection_invalidated
            reason = str(error.orig).strip().partition("\n")[0]
            raise (UnconfirmedError if unsure else UnavailableError)(reason) from error

    def _begin(self, tx: Transaction, write: bool) -> None:
        if self.file:
            # A plain BEGIN that reads and then writes fails at once if another process wrote.
            tx.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
        elif not write:
            tx.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")

    async def run(self, work: Callable[[Transaction], T], *, write: bool = True) -> T:
        """Run work that someone is waiting for, or refuse it quickly."""
        if self._waiting >= MAX_WAITING:
            raise BusyError("too many transactions are waiting")
        self._waiting += 1
        try:
            return await self._submit(work, write, time.perf_counter() + MAX_WAIT_S)
        finally:
            self._waiting -= 1

    async def run_in_background(self, work: Callable[[Transaction], T], *, write: bool = True) -> T:
        """Run work a few at a time, so that a backlog of it cannot crowd out the players."""
        async with self._background:
            return await self._submit(work, write, float("inf"))

    async def _submit(self, work: Callable[[Transaction], T], write: bool, start_by: float) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._attempt, work, write, start_by)

    def _attempt(self, work: Callable[[Transaction], T], write: bool, start_by: float) -> T:
        if time.perf_counter() > start_by:
            raise BusyError("the transaction waited too long to start")
        try:
            with self.transaction(write=write) as tx:
                return work(tx)
        except UnavailableError as error:
            if not _worth_repeating(error.__cause__):
                raise
            first = error
        # Safe even if the first try did commit: clicks and deadlines each count once.
        try:
            with self.transaction(write=write) as tx:
                return work(tx)
        except UnavailableError as second:
            raise first if isinstance(first, UnconfirmedError) else second from None

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self.engine.dispose()


def _worth_repeating(error: BaseException | None) -> bool:
    return isinstance(error, DBAPIError) and (
        error.connection_invalidated or getattr(error.orig, "sqlstate", None) == _DEADLOCK
    )
