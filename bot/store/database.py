"""Run whole transactions on database threads, so that none can wait on Discord."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy.exc import DBAPIError, IntegrityError

from bot import metrics
from bot.store import chores
from bot.store.engine import POSTGRES_CONNECTIONS, SILENCE_S, begin, make_engine
from bot.store.errors import BusyError, UnavailableError, UnconfirmedError
from bot.store.job import FINISH_WITHIN_S, Job
from bot.store.transaction import Transaction
from bot.store.url import parse_url

log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_WAITING = 200
MAX_WAIT_S, MAX_BACKGROUND_WAIT_S = 1.0, 15.0
BOT_NAME = "blackjack-bot"  # in PostgreSQL's list of connections, where `doctor` looks for it
_LONG_STATEMENT_S = 600  # a migration's or an audit's
_STRAINED = 8  # more than a full table asks for at once
_DEADLOCK, _DUPLICATE = "40P01", "23505"


class Database:
    def __init__(self, url: str, name: str = "") -> None:
        self._url = parse_url(url)
        self.engine = make_engine(self._url, name)
        self.file = Path(self._url.database or "") if self._url.drivername == "sqlite" else None
        threads = 1 if self.file else POSTGRES_CONNECTIONS
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="database")
        self._background = asyncio.Semaphore(4)
        self._spare: list[Transaction] = []
        self._queue: set[asyncio.Future[Any]] = set()
        self._answered_at = 0.0
        # Told, on the event loop, of the chores that each commit asked for.
        self.on_commit: Callable[[list[chores.Due]], None] = lambda due: None

    def __str__(self) -> str:
        if self.file:
            return f"SQLite at {self.file}"
        return f"PostgreSQL database {self._url.database} on {self._url.host or 'this machine'}"

    @property
    def is_strained(self) -> bool:
        return len(self._queue) > _STRAINED

    @contextmanager
    def transaction(
        self, *, write: bool = True, patience_s: int = _LONG_STATEMENT_S
    ) -> Iterator[Transaction]:
        """Run a block, and commit if it ends well. One that only reads sees a single moment."""
        committing = False
        try:
            with self._connection() as tx:
                begin(tx, write=write, patience_s=patience_s)
                yield tx
                chores.store_asked(tx)
                tx.check()
                committing = write
                tx.finish()
        except IntegrityError:
            raise  # our own mistake, not an outage
        except DBAPIError as error:
            unsure = committing and error.connection_invalidated
            reason = str(error.orig).strip().partition("\n")[0]
            raise (UnconfirmedError if unsure else UnavailableError)(reason) from error

    @contextmanager
    def _connection(self) -> Iterator[Transaction]:
        tx = self._take_spare() or Transaction(self.engine)
        try:
            yield tx
        finally:
            if tx.reset():
                self._spare.append(tx)
            else:
                tx.close()
                self.disconnect()  # the others have most likely gone the same way

    def _take_spare(self) -> Transaction | None:
        try:
            return self._spare.pop()
        except IndexError:  # another thread may empty it at any time
            return None

    def disconnect(self) -> None:
        """Close every connection that is not in use. The next transaction makes a new one."""
        while tx := self._take_spare():
            tx.close()

    async def run(self, work: Callable[[Transaction], T], *, write: bool = True) -> T:
        """Run work that someone is waiting for, or refuse it quickly."""
        if len(self._queue) >= MAX_WAITING:
            raise BusyError("too many transactions are waiting")
        job = Job(MAX_WAIT_S)
        self._queue.add(result := self._start(job, work, write))
        try:
            return await self._outcome(job, result)
        finally:
            self._queue.discard(result)

    async def run_in_background(self, work: Callable[[Transaction], T], *, write: bool = True) -> T:
        """Run work a few at a time, so that a backlog of it cannot crowd out the players."""
        job = Job(MAX_BACKGROUND_WAIT_S)  # the wait for a turn is bounded by others' deadlines
        async with self._background:
            return await self._outcome(job, self._start(job, work, write))

    async def run_between_transactions(self, work: Callable[[], T]) -> T:
        """Run work that needs a SQLite file to itself, while transactions queue behind it."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def let_queue_pass(self) -> None:
        """Wait a moment for the work that people are waiting for now."""
        if self._queue:
            await asyncio.wait(self._queue, timeout=0.25)

    def _start(self, job: Job, work: Callable[[Transaction], T], write: bool) -> asyncio.Future[T]:
        def noting_chores(tx: Transaction) -> T:
            job.asked = tx.asked
            return work(tx)

        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._threads, self._perform, job, noting_chores, write)

    async def _outcome(self, job: Job, result: asyncio.Future[T]) -> T:
        try:
            outcome = await self._in_time(job, result)
        except UnavailableError as error:
            if not isinstance(error, BusyError):
                metrics.database_errors.inc()
            raise
        self.on_commit(job.asked)
        return outcome

    async def _in_time(self, job: Job, result: asyncio.Future[T]) -> T:
        try:
            async with job.watched():
                return await result
        except TimeoutError:
            if result.done() and not result.cancelled():
                return result.result()
        if not job.started:
            raise self._never_started(job)
        failure = UnconfirmedError if job.may_have_committed else UnavailableError
        raise failure(f"the transaction did not finish in {FINISH_WITHIN_S} s")

    def _never_started(self, job: Job) -> UnavailableError:
        if self._answered_at > job.queued_at:
            return BusyError("the transaction waited too long to start")
        return UnavailableError("earlier transactions are getting no answer")

    def _perform(self, job: Job, work: Callable[[Transaction], T], write: bool) -> T:
        def attempt(patience_s: int) -> T:
            with self.transaction(write=write, patience_s=patience_s) as tx:
                try:
                    result = work(tx)
                    tx.check()
                finally:
                    if tx.has_answered:
                        self._answered_at = time.perf_counter()
                if write:
                    job.about_to_commit()
                return result

        if not job.start():
            raise self._never_started(job)
        try:
            return attempt(SILENCE_S)
        except IntegrityError as error:
            if getattr(error.orig, "sqlstate", None) != _DUPLICATE:
                raise
            return attempt(SILENCE_S)  # another took a key that this saw free, as it will now see
        except UnavailableError as error:
            if job.seconds_left <= 0 or not _worth_repeating(error.__cause__):
                raise
            first = error
        log.warning("Trying a transaction again, after the database failed it: %s", first)
        metrics.database_errors.inc()
        # Safe even if the first try did commit: clicks and deadlines each count once.
        try:
            return attempt(2 * SILENCE_S)  # in case it was slow, and not stalled
        except UnavailableError as second:
            raise first if isinstance(first, UnconfirmedError) else second from None

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self.disconnect()


def _worth_repeating(error: BaseException | None) -> bool:
    return isinstance(error, DBAPIError) and (
        error.connection_invalidated or getattr(error.orig, "sqlstate", None) == _DEADLOCK
    )
