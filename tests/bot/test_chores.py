import discord
import pytest

from bot.background.chores import Chores
from bot.scheduler import Scheduler
from bot.store import chores
from bot.store.chores import Chore, Kind
from bot.store.tables import Shards

NOW_MS, HOUR_MS = 10**12, 3_600_000


@pytest.mark.parametrize(
    ("wait_s", "ahead_ms", "due_in_ms"), [(2, 0, 2_000), (274, 0, 274_000), (2, HOUR_MS, 0)]
)
async def test_a_rate_limit_is_waited_out_and_a_clock_put_right_does_not_stretch_it(
    database, monkeypatch, wait_s, ahead_ms, due_in_ms
):
    async def limited(chore):
        raise discord.RateLimited(wait_s)

    monkeypatch.setattr("bot.background.chores.now_ms", lambda: NOW_MS + ahead_ms)
    chore, scheduler = Chore(Kind.THREAD, 1, 1), Scheduler()
    runner = Chores(database, scheduler, Shards())
    runner.handlers = {Kind.THREAD: limited}
    await database.run(lambda tx: chores.ask(tx, chore))
    await runner.wait_for(chore)
    await scheduler.finish(10)
    with database.transaction() as tx:
        (due,) = chores.upcoming(tx, Shards(), NOW_MS, 2 * HOUR_MS)
    assert max(due.at_ms - NOW_MS, 0) == due_in_ms
