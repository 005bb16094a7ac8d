"""One piece of work on its way through a database thread, and the right to give up on it."""

import threading
import time

from bot.store.errors import UnavailableError

FINISH_WITHIN_S = 10


class Job:
    """The event loop gives up and the thread commits under one lock, so only one can win."""

    def __init__(self, start_within_s: float) -> None:
        self.queued_at = time.perf_counter()
        self.started = self.may_have_committed = False
        self._deadline = self.queued_at + start_within_s
        self._abandoned = False
        self._lock = threading.Lock()

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.perf_counter()

    def start(self) -> bool:
        """Begin, unless it is too late to."""
        with self._lock:
            self.started = not self._abandoned and self.seconds_left > 0
            if self.started:
                self._deadline = time.perf_counter() + FINISH_WITHIN_S
            return self.started

    def about_to_commit(self) -> None:
        with self._lock:
            if self._abandoned:
                raise UnavailableError("nobody is waiting for the transaction any more")
            self.may_have_committed = True

    def abandon(self) -> None:
        """From now on the work cannot start, nor begin a commit."""
        with self._lock:
            self._abandoned = True
