"""Twelve people mix every command and button on PostgreSQL, six transactions at a time.

The bot tries a deadlocked transaction again, so they are counted in PostgreSQL's own log.
"""

import argparse
import asyncio
import random
import re
import sys
import tempfile
from contextlib import closing

from benchmarks.chaos.crowd import Crowd
from bot.store.database import Database
from tests.support import rigging
from tests.support.bot_process import Bots
from tests.support.discord_server import DiscordServer
from tests.support.postgres import Postgres
from tests.support.relay import Relay

_WITH_SIX_THREADS = (
    "import runpy, bot.store.database as database; database.POSTGRES_CONNECTIONS = 6; "
    "runpy.run_module('bot', run_name='__main__')"
)
_EACH_WAY_S = 0.001  # so that locks are held across a network, and transactions overlap
_DEADLOCK = re.compile(r"deadlock detected\n(.*?)\n[^\n]*HINT:", re.DOTALL)


async def mix(server, bots, cluster, steps, seed):
    """Return the kinds of command and button that were tried."""
    server.limits.take = lambda route, owner: {}  # which would only slow it down
    channels = [server.channel((2 + n % 2) << 22) for n in range(6)]
    crowd = Crowd(server, random.Random(seed), first_user=10**17 + 1, most_pause_s=0.02)
    async with Relay(cluster.port, _EACH_WAY_S) as relay:
        url = bots.url.replace(f":{cluster.port}/", f":{relay.port}/")
        bot = await bots.start(sys.executable, "-c", _WITH_SIX_THREADS, DATABASE_URL=url)
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(crowd.play(channel)) for channel in channels * 2]
            while server.delivered < steps and bot.poll() is None:
                relay.sent.clear()
                await asyncio.sleep(0.2)
            for task in playing:
                task.cancel()
        await bots.stop(bot)
    return crowd.tried


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    size = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Postgres() as cluster:
        async with DiscordServer() as server:
            with Bots(server, folder, cluster.new_database()) as bots:
                tried = await mix(server, bots, cluster, size.steps, size.seed)
        deadlocks = _DEADLOCK.findall((cluster.data.parent / "log").read_text())
        with closing(Database(bots.url)) as database:
            problems = rigging.problems(database)
        problems += [f"The bot crashed: {e[:4_000]}" for e in bots.log.split("Traceback")[1:]]
    print(*deadlocks[:10], *problems[:10], sep="\n\n")
    print(f"{server.delivered:,} steps of {len(tried)} kinds of command and button: ", end="")
    print(f"{len(deadlocks)} deadlocks, {len(problems)} other problems")
    return 1 if deadlocks or problems else 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
