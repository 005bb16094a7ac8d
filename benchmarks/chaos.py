"""Play through kills, repeated clicks and faults while a referee watches.

The seed fixes each player's choices and the plan of faults. Shoes are secret and timing is the
machine's, so no two runs are alike.
"""

import argparse
import asyncio
import random
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress

from benchmarks.players import next_click
from benchmarks.referee import Referee, number
from bot.store.database import Database
from bot.store.errors import UnavailableError
from tests.support import rigging
from tests.support.bot_process import Bots
from tests.support.discord_server import DiscordServer, Fault
from tests.support.postgres import Postgres

OPENING = 1_000_000
MOST_SECONDS = 1_800
FAULTS = [
    Fault(status=429),
    Fault(status=500),
    Fault(status=503),
    Fault(hang_up="before"),
    Fault(hang_up="after"),
    Fault(delay_s=0.4),
    Fault(delay_s=1.2),
]
EDIT_FAULTS = {"token_edit": Fault(status=401, code=50027), "edit": Fault(status=429, code=30046)}


class Chaos:
    def __init__(self, server, bots, *, tables, moves, kills, processes=1, seed=1, cluster=None):
        self.server, self.bots, self.cluster = server, bots, cluster
        self.moves, self.kills, self.processes = moves, kills, processes
        self.seed, self.whim, self.counts = seed, random.Random(seed), Counter()
        self.channels = [server.channel() for _ in range(tables)]
        users = range(1, max(tables, 3) + 1)  # so each sits at about three tables
        self.users = {channel.id: self.whim.sample(users, 3) for channel in self.channels}
        self.vegas = {channel.id for channel in self.channels[::2]}
        self.referee = Referee(self.vegas)
        self.running, self.stormy = [], False

    async def run(self, plant=None):
        """Return the referee's findings. `plant` can tamper with the store in mid-run."""
        self.server.on_write = self.referee.watch
        self.running = [await self.bots.start() for _ in range(self.processes)]
        for channel in self.channels:
            rules = "Vegas" if channel.id in self.vegas else "Classic"
            options = {"rules": rules, "money": OPENING, "players": 3, "container": "List"}
            await self.server.slash(channel, 1, "blackjack start", max_bet=50, **options)
            await channel.shows("Place a bet")
        with closing(Database(self.bots.url)) as self.database:
            playing = [asyncio.create_task(self.play(channel)) for channel in self.channels]
            try:
                async with asyncio.timeout(MOST_SECONDS):
                    await self.storm(plant)
                await asyncio.gather(*map(self.check_not_stuck, self.channels))
            finally:
                for task in playing:
                    if task.done():
                        task.result()
                    task.cancel()
            await self.check_books()
        return self.referee.findings

    async def play(self, channel):
        whim = random.Random(f"{self.seed}/{self.channels.index(channel)}")
        blank = 0
        while True:
            channel.changed.clear()
            if click := channel.table and next_click(channel.table, self.users[channel.id], whim):
                self.click(channel, *click, whim)
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    await channel.changed.wait()
            blank = 0 if channel.table else blank + 1
            if blank > 3:  # deleted while the bot was dead, which it cannot know
                self.counts["tables asked for again"] += 1
                self.server.slash(channel, 1, "blackjack table")
            await asyncio.sleep(whim.uniform(0, 0.4))

    def click(self, channel, user, label, whim):
        custom_id = channel.table.buttons[label]
        first = self.server.click(channel, user, label)

        def again():
            if channel.table and self.stormy:
                self.server.click(channel, user, custom_id=custom_id)

        if self.stormy and (luck := whim.random()) < 0.15:
            self.counts["repeated clicks"] += 1
            if luck < 0.05:
                self.server.deliver(first)
            else:
                asyncio.get_running_loop().call_later(whim.choice([0, 0, 0.05, 2]), again)

    def random_fault(self, route):
        if route == "setup" or self.whim.random() > (0.02 if route == "callback" else 0.1):
            return None
        self.counts["API faults"] += 1
        fault = self.whim.choice(FAULTS)
        return self.whim.choice([fault, EDIT_FAULTS.get(route, fault)])

    def moves_made(self):
        """Count committed changes, so that refused and repeated clicks do not count."""
        with self.database.transaction(write=False) as tx:
            versions = tx.exec_driver_sql("SELECT sum(version) FROM tables").scalar()
        return int(versions) - len(self.channels)

    async def storm(self, plant):
        plan, self.stormy = random.Random(self.seed), True
        self.server.random_fault = self.random_fault
        for kill in range(1, self.kills + 1):
            mishap = asyncio.create_task(self.mishap(plan))
            while self.moves_made() < self.moves * kill / self.kills - 100 * (kill < self.kills):
                await asyncio.sleep(0.1)
            await asyncio.sleep(plan.uniform(0, 1))
            await self.bots.stop(
                self.running.pop(plan.randrange(len(self.running))), signal.SIGKILL
            )
            self.counts["kills"] += 1
            await mishap
            if self.cluster and kill % 20 == 0:
                await asyncio.to_thread(self.crash_database)
            if plant:
                plant(self.database)
            self.running.append(await self.bots.start())
        self.counts["moves"], self.stormy = self.moves_made(), False
        self.server.random_fault = lambda route: None

    def crash_database(self):
        self.counts["database crashes"] += 1
        self.cluster.crash()
        self.cluster.start()
        self.database.engine.dispose()

    async def mishap(self, plan):
        channel, kind = plan.choice(self.channels), plan.randrange(8)
        await asyncio.sleep(plan.uniform(0, 0.5))
        self.counts["other faults"] += 1
        if kind < 2 and channel.table:
            self.server.delete_message(channel.table)
        elif kind == 2:
            channel.archived = True
        elif kind == 3:
            channel.forbidden = True
            asyncio.get_running_loop().call_later(5, setattr, channel, "forbidden", False)
        elif kind == 4:
            await self.server.gateway.drop()
        elif kind == 5:
            await asyncio.to_thread(self.lock_database)
        else:
            self.server.slash(channel, 1, "blackjack table")

    def lock_database(self):
        with suppress(UnavailableError), self.database.transaction() as tx:
            if not self.database.file:
                tx.exec_driver_sql("LOCK TABLE wallets IN EXCLUSIVE MODE")
            time.sleep(2.5)

    async def check_not_stuck(self, channel):
        def shown_round():
            return int(re.search(r"Round (\d+)", channel.table.text)[1]) if channel.table else 0

        start = shown_round()
        for _ in range(900):
            if shown_round() > start + 1:
                return
            await asyncio.sleep(0.1)
        showing = channel.table and channel.table.text
        self.referee.findings.append(f"A table is stuck since round {start}, showing:\n{showing}")

    async def check_books(self):
        for channel in self.channels:
            await self.server.slash(channel, 1, "blackjack end")
        for channel in self.channels:
            await channel.shows("This table was ended")
        for user in sorted({user for users in self.users.values() for user in users}):
            said = await self.server.slash(self.channels[0], user, "blackjack balance").answer()
            expected = OPENING + self.referee.net[user]
            if number(re.search(r"\*\*(.*?)\*\*", said)[1]) != expected:
                self.referee.findings.append(f"User {user} should have {float(expected)}: {said}")
        self.referee.findings += rigging.problems(self.database)
        if "Traceback" in self.bots.log:
            self.referee.findings.append(
                "The bot crashed:" + self.bots.log.split("Traceback")[1][:4000]
            )


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=["sqlite", "postgres"])
    for name, default in {
        "tables": 50,
        "moves": 20_000,
        "kills": 100,
        "processes": 1,
        "seed": 1,
    }.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    size = vars(parser.parse_args())
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Postgres()) if size.pop("database") == "postgres" else None
        url = cluster.new_database() if cluster else f"sqlite:///{folder}/chaos.db"
        async with DiscordServer() as server:
            with Bots(server, folder, url) as bots:
                chaos = Chaos(server, bots, cluster=cluster, **size)
                findings = await chaos.run()
    print(*findings[:5], *Counter(finding[:12] for finding in findings).items(), sep="\n")
    counts = {**chaos.counts, "rounds refereed": chaos.referee.rounds}
    print(", ".join(f"{count:,} {name}" for name, count in counts.items()))
    print(f"{len(findings)} findings")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
