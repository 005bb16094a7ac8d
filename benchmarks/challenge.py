"""Other tables' answers, when quiet and while a server's members all start the challenge."""

import argparse
import asyncio
import random
from contextlib import closing

import uvloop

from benchmarks.load import arena
from benchmarks.ten_hands import play_on
from bot.store.database import Database
from tests.support import rigging

# Each member plays on, with `thinking_s` between taps. The other tables share `rate` taps a second.
SIZE = {"members": 300, "seconds": 60, "tables": 100, "rate": 20, "thinking_s": 4}


async def measure(members, seconds, tables, rate, thinking_s):
    async with arena() as load:
        load.build(tables)
        server, hall = load.server, load.server.channel(guild_id=10_000 << 22)

        async def member(number):
            await asyncio.sleep(number * seconds / members)
            user = 2 * 10**17 + number
            asked = server.slash(hall, user, "blackjack challenge")
            await play_on(asked, server, user, random.Random(number), thinking_s)

        await load.bots.start()
        await load.open_tables()
        await load.at_rate(rate, seconds / 6)  # warm the caches
        quiet = await load.at_rate(rate, seconds)
        crowd = [asyncio.create_task(member(number)) for number in range(members)]
        busy = await load.at_rate(rate, seconds)
        await asyncio.sleep(2 * thinking_s)  # for the last to start
        for task in crowd:
            task.cancel()
        ends = await asyncio.gather(*crowd, return_exceptions=True)
        with closing(Database(load.bots.url)) as database:
            counted = "SELECT (SELECT count(*) FROM tries), (SELECT count(*) FROM deals)"
            ((started, deals),) = rigging.sql(database, counted)
        unanswered = sum(isinstance(each, TimeoutError) for each in ends)
        print(f"Quiet: {quiet}\nBeside the challenge: {busy}")
        print(f"p99 is {busy.ms(0.99) / quiet.ms(0.99):.1f} x its quiet value")
        print(f"{started} of {members} started, on {deals} deal; {unanswered} went unanswered")
        print(load.verdict())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in SIZE.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    uvloop.run(measure(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
