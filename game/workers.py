"""Worker processes that never outlive their parent, and by default give way to it."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor


def worker_pool(workers: int, *, gives_way: bool = True) -> ProcessPoolExecutor:
    # Forking would copy the parent's threads and database connections.
    return ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), _prepare, (gives_way,)
    )


def _prepare(gives_way: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if gives_way and hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
