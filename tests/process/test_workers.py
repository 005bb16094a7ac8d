"""A worker's process hangs or dies. Whoever waited is told, and the next job gets a new one."""

import asyncio
import os
import signal
import time
from functools import partial

import pytest

from bot.turns import Limit
from bot.workers import Worker, WorkerLostError
from tests.support.waiting import until


@pytest.fixture
def worker():
    worker = Worker("test", Limit(1), gives_way=False)
    yield worker
    worker.stop()


@pytest.mark.parametrize("blow", [signal.SIGSTOP, signal.SIGKILL])
async def test_a_stopped_or_killed_worker_is_replaced(worker, blow):
    first = await worker.run(os.getpid)
    os.kill(first, blow)
    with pytest.raises(WorkerLostError):
        await worker.run(os.getpid, deadline_s=0.2)
    assert await worker.run(os.getpid) != first


async def test_a_hang_is_noticed_even_if_its_caller_has_given_up(worker, caplog):
    first = await worker.run(os.getpid)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.run(partial(time.sleep, 600), deadline_s=0.5), 0.1)
    await until(lambda: "hung" in caplog.text, 30)
    assert await worker.run(os.getpid) != first


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
async def test_all_who_queued_behind_a_hang_are_told():
    worker = Worker("test", Limit(6), gives_way=False)
    await worker.run(os.getpid)
    hangs = [worker.run(partial(time.sleep, 600), deadline_s=0.3) for _ in range(6)]
    outcomes = await asyncio.gather(*hangs, return_exceptions=True)
    assert {type(each) for each in outcomes} == {WorkerLostError}
    await worker.run(os.getpid)
    worker.stop()


async def test_a_jobs_own_error_reaches_its_caller_and_spares_the_process(worker):
    first = await worker.run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await worker.run(partial(int, "x"))
    assert await worker.run(os.getpid) == first
