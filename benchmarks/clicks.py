"""The running bot's speed and memory. Name some measurements, or none for all."""

import asyncio
import statistics
import sys
import time
from collections import Counter
from contextlib import closing

import uvloop
from yarl import URL

from benchmarks.load import arena, cpu_seconds, megabytes, own_megabytes
from benchmarks.players import rest_s
from bot.store.database import Database
from bot.store.migrate import migrate
from tests.support.discord_server import Fault
from tests.support.relay import Relay


async def cpu():
    """CPU for each click at 50 tables, beside the floor, slowly enough to draw every picture."""
    async with arena() as floor, arena() as text, arena() as drawn:
        loads = {"floor": floor, "text": text, "pictures": drawn}
        processes, costs = {}, {name: [] for name in loads}
        for name, load in loads.items():
            load.build(50)
            command = [sys.executable, "-m", "benchmarks.floor_bot"] if load is floor else []
            processes[name] = await load.bots.start(*command)
            await load.open_tables(**{"pictures": False} if load is text else {})
            await load.flat_out(4, 1_500)  # warm the caches
        for load in loads.values():  # some have waited long enough to ping
            await load.at_rate(50, 2)
            load.server.calls.clear()
        moves, pictures = Counter(), Counter()
        for _ in range(15):  # short turns, so that no table waits long enough to ping
            for name, load in loads.items():
                before = cpu_seconds(processes[name])
                answers = await load.at_rate(50, 2)
                costs[name].append((cpu_seconds(processes[name]) - before) / answers.moves)
                moves[name] += answers.moves
                pictures[name] += answers.kinds["picture"]
        for name, load in loads.items():
            cost = statistics.median(costs[name])
            print(
                f"{name}: {cost * 1000:.2f} ms, {cost / statistics.median(costs['floor']):.1f} x "
                f"the floor; {load.server.calls.total():,} API calls for {moves[name]:,} moves, "
                f"{pictures[name]:,} with a picture"
            )


async def latency():
    """1,000 tables, 100 clicks a second, two minutes, 50 ms added to every reply."""
    for database in ("sqlite", "postgres"):
        async with arena(database) as load:
            load.build(1_000)
            bot = await load.bots.start()
            await load.open_tables()
            load.server.random_fault = lambda route: Fault(delay_s=0.05)
            answers = await load.at_rate(100, 120)
            print(f"{database}: {answers}; {megabytes(bot):.0f} MB; {load.verdict()}")
            asked = await load.hint()
            print(f"with the coach's process: {megabytes(bot):.0f} MB; {asked[:20]}")
            print(f"counting shared pages once: {own_megabytes(bot):.0f} MB")


async def far():
    """One click at a time, with PostgreSQL 80 ms away."""
    async with arena("postgres") as load, Relay(port := URL(load.bots.url).port) as relay:
        load.build(10)
        await load.bots.start(DATABASE_URL=load.bots.url.replace(f":{port}/", f":{relay.port}/"))
        await load.open_tables(turn_seconds=300, bet_seconds=300)
        await load.flat_out(3, 120)
        relay.delay_s = 0.04
        took_s = {"moves": [], "bets": []}
        for channel in load.channels * 15:
            await asyncio.sleep(rest_s(channel.table))
            kind = "moves" if "hit" in channel.table.actions else "bets"
            if click := load.click(channel):
                took_s[kind].append((await click).took_s)
        for kind, times in took_s.items():
            print(
                f"{len(times)} {kind}: median {statistics.median(times) * 1000:.0f} ms, "
                f"worst {max(times) * 1000:.0f} ms"
            )


async def memory():
    """Resident memory at 1,000 tables over 100,000 clicks."""
    async with arena() as load:
        load.build(1_000)
        bot = await load.bots.start()
        await load.open_tables()
        sizes = [megabytes(bot)]
        for _ in range(10):
            await load.flat_out(8, 10_000)
            sizes.append(megabytes(bot))
        print(
            f"MB every 10,000 clicks: {' '.join(f'{size:.0f}' for size in sizes)}; {load.verdict()}"
        )


async def small():
    """Memory at five tables, after hints, a chart and stats. A first start loads the migrations."""
    for is_first_start in (True, False):
        async with arena() as load:
            load.build(5)
            if not is_first_start:
                with closing(Database(load.bots.url)) as database:
                    migrate(database)
            bot = await load.bots.start()
            await load.open_tables()
            await _use_everything(load)
            start = "first" if is_first_start else "later"
            print(f"{start} start: {own_megabytes(bot):.0f} MB; {load.verdict()}")


async def _use_everything(load):
    await load.flat_out(2, 200)
    for _ in range(5):
        while not any("hit" in each.table.actions for each in load.channels):
            await load.flat_out(1, 3)
        await load.hint()
        await load.flat_out(1, 3)
    channel = load.channels[0]
    for command in ("chart", "stats"):
        await load.server.slash(channel, load.users[channel.id][0], f"blackjack {command}").answer()


async def shards():
    """One process against two, on one PostgreSQL, with every picture."""
    for processes in (1, 2):
        async with arena("postgres") as load:
            load.build(200)
            for shard in range(processes):
                await load.bots.start(SHARD_COUNT=str(processes), SHARD_IDS=str(shard))
            await load.open_tables()
            await load.flat_out(8, 1_000)
            print(f"{processes}: {await load.flat_out(8, 4_000)}; {load.verdict()}")


async def importing():
    """Ten clicks a second in one server, while it imports 100,000 rows."""
    for database in ("sqlite", "postgres"):
        async with arena(database) as load:
            load.build(10)
            await load.bots.start()
            await load.open_tables(turn_seconds=300, bet_seconds=300)
            server, office = load.server, load.server.channel(load.channels[0].guild_id)
            file = server.upload(
                [{"user_id": str(10**18 + 7 * n + 1), "total": n} for n in range(100_000)]
            )

            async def confirm(server=server, office=office, file=file):
                started = time.perf_counter()
                preview = server.slash(office, 1, "blackjack-admin import", file=file)
                await preview.answer(120)
                previewed = time.perf_counter()
                said = await server.click(office, 1, "Import", on=preview.private).answer(240)
                print(
                    f"preview {previewed - started:.0f} s,",
                    f"set {time.perf_counter() - previewed:.0f} s: {said}",
                )

            answers, _ = await asyncio.gather(load.at_rate(10, 25), confirm())
            print(f"{database}: {answers}; {load.verdict()}")


async def main():
    every = {run.__name__: run for run in (cpu, latency, far, memory, small, shards, importing)}
    for name in sys.argv[1:] or every:
        print(f"## {name}: {every[name].__doc__}", flush=True)
        await every[name]()


if __name__ == "__main__":
    uvloop.run(main())  # the stand-in shares the bot's cores, so it must be light
