import asyncio

import pytest

from bot.turns import Limit, Pacer, QueueFullError, SharedWork, Turns


async def served(turns, *askers):
    order = []

    async def ask(*keys):
        async with turns.take(*keys):
            order.append(keys)
            await asyncio.sleep(0)

    outcomes = await asyncio.gather(*(ask(*keys) for keys in askers), return_exceptions=True)
    return order, sum(isinstance(each, QueueFullError) for each in outcomes)


async def test_a_flood_from_one_server_delays_another_by_one_job():
    flood = [("loud", user) for user in range(20)]
    order, _ = await served(Turns(Limit(1), Limit(1), Limit(1)), *flood, ("quiet", 0))
    assert order.index(("quiet", 0)) == 1


@pytest.mark.parametrize(("most", "refused"), [((9, 9, 1), 2), ((9, 2, 9), 1), ((1, 9, 9), 3)])
async def test_each_queue_refuses_past_its_length_and_then_empties(most, refused):
    turns = Turns(*(Limit(1, each) for each in most))
    for _ in range(2):
        assert (await served(turns, *[("loud", 1)] * 3, ("quiet", 2)))[1] == refused


async def test_one_who_gives_up_waiting_leaves_the_queue():
    turns = Turns(Limit(1, 2))
    async with turns.take():
        for _ in range(3):
            with pytest.raises(TimeoutError):
                async with asyncio.timeout(0), turns.take():
                    pass
    assert await served(turns, (), ()) == ([(), ()], 0)


def test_a_burst_is_spread_out_but_never_past_the_longest_delay(monkeypatch):
    pacer = Pacer(gap_s=1, longest_s=3)

    def delays_at(now, count):
        monkeypatch.setattr("bot.turns.monotonic", lambda: now)
        return [pacer.delay_s() for _ in range(count)]

    assert delays_at(100, 6) == [0, 1, 2, 3, 3, 3]
    assert delays_at(102, 1) == [2]
    assert delays_at(105, 2) == [0, 1], "a flood leaves no debt behind"


async def test_shared_work_runs_once_outlasts_whoever_gives_up_and_can_then_run_again():
    shared, may_end, runs = SharedWork(), asyncio.Event(), []

    async def work():
        await may_end.wait()
        runs.append(1)

    first, second = (asyncio.create_task(shared.run("key", work)) for _ in range(2))
    await asyncio.sleep(0)
    first.cancel()
    may_end.set()
    await second
    assert runs == [1]
    await shared.run("key", work)
    assert runs == [1, 1]
