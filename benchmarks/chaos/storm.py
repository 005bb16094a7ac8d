"""One run: regulars whose every card is refereed, a crowd that tries everything, and the faults."""

import asyncio
import random
import re
import signal
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import count

from benchmarks.chaos.crowd import Crowd
from benchmarks.chaos.limits import too_large
from benchmarks.chaos.referee import Referee, number, stake_of
from benchmarks.faults import Faults
from benchmarks.players import next_click, rest_s
from benchmarks.ten_hands import Contestants
from bot.store.database import Database
from bot.store.errors import UnavailableError
from tests.support import rigging
from tests.support.discord_world import Message

_OPEN_EVENTS = "SELECT id, channel_id FROM panels WHERE closed_ms IS NULL AND kind = 'event'"
_OPEN_TABLES = "SELECT channel_id FROM tables WHERE closed_ms IS NULL AND channel_id <> id"
_UNFINISHED = (
    "SELECT kind, subject_id, due_ms FROM chores WHERE kind NOT IN "
    "('lobby', 'season', 'prune', 'series', 'duel', 'challenge') UNION ALL "
    "SELECT stage, guild_id, ends_ms FROM seasons WHERE stage NOT IN ('open', 'over')"
)
OPENING = 1_000_000
HANG_S = 5
MOST_SECONDS = 3_600
CLOCK_STEPS_S = [-3_600, 3_600, -90, 365 * 86_400]


class Chaos:
    def __init__(self, server, bots, *, tables, steps, kills, processes=1, seed=1, cluster=None):
        self.server, self.bots, self.cluster = server, bots, cluster
        self.steps, self.kills, self.processes = steps, kills, processes
        self.seed, self.whim, self.counts = seed, random.Random(seed), Counter()
        self.channels = [server.channel() for _ in range(tables // 2)]
        users = range(1, max(len(self.channels), 3) + 1)  # so each sits at about three tables
        self.users = {channel.id: self.whim.sample(users, 3) for channel in self.channels}
        self.vegas = {channel.id for channel in self.channels[::2]}
        self.referee = Referee(self.users.keys(), self.vegas)
        self.crowd = Crowd(server, random.Random(seed), first_user=10**17 + 1)
        self.crowded = [server.channel((3 + n % 3) << 22) for n in range(tables - tables // 2)]
        self.contestants = Contestants(server, random.Random(seed), first_user=2 * 10**17)
        self.hall = server.channel(6 << 22)  # where the crowd cannot turn their games off
        self.faults = Faults(server, self.whim, self.crowded[0].guild_id)
        self._onlookers = count(10**6)  # since each may ask for a table only so often
        self.running, self.stormy = [], False

    async def run(self, plant=None):
        """Return the referee's findings. `plant` can tamper with the store in mid-run."""
        self.server.on_write, self.server.on_request = self.referee.watch, self.check_request
        self.bots.step_clock(0)
        self.running = [await self.bots.start() for _ in range(self.processes)]
        for place, channel in enumerate(self.channels):
            rules = "Vegas" if channel.id in self.vegas else "Classic"
            options = {"rules": rules, "money": OPENING, "players": 3, "container": "List"}
            pace = "Together" if place % 4 < 2 else "In turn"
            self.server.slash(channel, 1, "blackjack start", pace=pace, **options)
            await channel.shows("Place a bet")
        with closing(Database(self.bots.url)) as self.database:
            async with asyncio.timeout(MOST_SECONDS), asyncio.TaskGroup() as tasks:
                regulars = [tasks.create_task(self.play(channel)) for channel in self.channels]
                crowd = [tasks.create_task(self.crowd.play(channel)) for channel in self.crowded]
                crowd.append(tasks.create_task(self.contestants.play(self.hall)))
                await self.storm(plant)
                for task in crowd:
                    task.cancel()
                await asyncio.gather(*map(self.check_not_stuck, self.channels))
                for task in regulars:
                    task.cancel()
            await self.close_every_table()
            await self.check_chores_end()
            await self.check_books()
        self.counts += self.contestants.counts
        self.counts["kinds of command and button"] = len(self.crowd.tried)
        self.counts["late edits, corrected"] = self.referee.late_edits
        return self.referee.findings

    def check_request(self, line, body):
        self.referee.findings += [f"Too large for Discord: {why}" for why in too_large(body)]

    async def play(self, channel):
        whim = random.Random(f"{self.seed}/{self.channels.index(channel)}")
        blank = 0
        while True:
            await asyncio.sleep(rest_s(channel.table) if channel.table else 0)
            channel.changed.clear()
            if click := channel.table and next_click(channel.table, self.users[channel.id], whim):
                self.click(channel, *click, whim)
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    await channel.changed.wait()
            blank = 0 if channel.table else blank + 1
            if blank > 3:  # deleted while the bot was dead, which it cannot know
                self.counts["tables asked for again"] += 1
                self.server.slash(channel, next(self._onlookers), "blackjack table")
            await asyncio.sleep(whim.uniform(0, 0.4))

    def click(self, channel, user, label, whim):
        custom_id = channel.table.buttons[label]
        if custom_id.startswith("bj:chips:"):
            custom_id = f"{custom_id.rpartition(':')[0]}:{stake_of(user)}"
        first = self.server.click(channel, user, custom_id=custom_id)

        def again():
            if channel.table and self.stormy:
                self.server.click(channel, user, custom_id=custom_id)

        if self.stormy and (luck := whim.random()) < 0.15:
            self.counts["repeated clicks"] += 1
            if luck < 0.05:
                self.server.deliver(first)
            else:
                asyncio.get_running_loop().call_later(whim.choice([0, 0, 0.05, 2]), again)

    async def storm(self, plant):
        plan, self.stormy = random.Random(self.seed), True
        self.faults.start()
        for kill in range(1, self.kills + 1):
            mishap = asyncio.create_task(self.mishap(plan))
            while self.server.delivered < self.steps * kill / self.kills:
                await asyncio.sleep(0.1)
            await asyncio.sleep(plan.uniform(0, 1))
            victim = self.running.pop(plan.randrange(len(self.running)))
            await self.bots.stop(victim, signal.SIGKILL)
            self.counts["kills"] += 1
            self.referee.mishaps.append(f"kill {kill} at {time.monotonic():.1f}")
            if kill % 10 == 0:
                print(
                    f"{kill} kills, {len(self.referee.findings)} findings",
                    *self.referee.findings[-1:],
                    flush=True,
                )
            await mishap
            if self.cluster and kill % 20 == 0:
                await asyncio.to_thread(self.crash_database)
            if plant:
                plant(self.database)
            self.running.append(await self.bots.start())
        self.counts["steps"], self.stormy = self.server.delivered, False
        self.counts += self.faults.stop()

    def crash_database(self):
        self.counts["database crashes"] += 1
        self.cluster.crash()
        self.cluster.start()
        self.database.disconnect()

    async def mishap(self, plan):
        channel, kind = plan.choice(self.channels + self.crowded), plan.randrange(12)
        process, step_s = plan.choice(self.running), plan.choice(CLOCK_STEPS_S)
        await asyncio.sleep(plan.uniform(0, 0.5))
        self.counts["clock steps" if kind > 9 else "hangs" if kind > 6 else "other faults"] += 1
        self.referee.mishaps.append(f"fault {kind} at {time.monotonic():.1f}")
        if self.processes > 1 and (kind in (8, 10, 11) or (kind == 7 and not self.cluster)):
            self.referee.overlap_until = time.monotonic() + HANG_S + 3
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
        elif kind == 7 and self.cluster:
            with self.cluster.frozen():
                await asyncio.sleep(HANG_S)
        elif kind in (7, 8):
            process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(HANG_S)
            process.send_signal(signal.SIGCONT)
        elif kind == 9:
            self.server.gateway.silent = True
            await asyncio.sleep(HANG_S)
            self.server.gateway.silent = False
        elif kind > 9:
            self.bots.step_clock(step_s)
            await asyncio.sleep(3)
            self.bots.step_clock(0)
        else:
            self.server.slash(channel, next(self._onlookers), "blackjack table")

    def lock_database(self):
        with suppress(UnavailableError), self.database.transaction() as tx:
            if not self.database.file:
                tx.exec_driver_sql("LOCK TABLE wallets IN EXCLUSIVE MODE")
            time.sleep(2.5)

    async def check_not_stuck(self, channel):
        def shown_round():
            found = channel.table and re.search(r"Round (\d+)", channel.table.text)
            return int(found[1]) if found else 0

        start = shown_round()
        for _ in range(900):
            if shown_round() > start + 1:
                return
            await asyncio.sleep(0.1)
        showing = channel.table and channel.table.text
        self.referee.findings.append(f"A table is stuck since round {start}, showing:\n{showing}")

    async def close_every_table(self):
        """End each table, play out its last round, and see that its message says so."""
        channels = self.server.channels
        for attempt in range(240):
            for event_id, channel_id in rigging.sql(self.database, _OPEN_EVENTS):
                cancel, anything = (
                    f"bj:cancel-event:{event_id}",
                    Message(1, channels[channel_id], {"flags": 64}),
                )
                self.server.click(channels[channel_id], 1, custom_id=cancel, on=anything)
            rows = rigging.sql(self.database, _OPEN_TABLES)
            lit = [each for each in self.channels if "more" in each.table.actions]
            if not (left := [channels[channel_id] for (channel_id,) in rows] or lit):
                return
            for channel in left:  # one at a time, or this alone would overload the bot
                with suppress(TimeoutError):
                    await self.nudge_to_a_close(channel, again=attempt % 10 == 0)
            await asyncio.sleep(0.5)
        showing = [each.table and each.table.text for each in left]
        self.referee.findings.append(f"A table would not close: {showing}")

    async def nudge_to_a_close(self, channel, *, again):
        if again:
            await self.server.slash(channel, 1, "blackjack end")
        if again or not channel.table or "more" not in channel.table.actions:
            await self.server.slash(channel, next(self._onlookers), "blackjack table")
        elif click := next_click(channel.table, [], self.whim):
            await self.server.click(channel, *click)

    async def check_chores_end(self):
        """Skip the two minutes for which a season's end would wait for a solo hand."""
        rigging.sql(self.database, "UPDATE seasons SET ends_ms = 1 WHERE stage = 'settling'")
        for _ in range(120):
            if not (left := rigging.sql(self.database, _UNFINISHED)):
                return
            await asyncio.sleep(0.5)
        self.referee.findings.append(f"Work was left undone at {time.time():.0f}: {left}")

    async def check_books(self):
        for user in sorted({user for users in self.users.values() for user in users}):
            said = await self.server.slash(self.channels[0], user, "blackjack balance").answer()
            expected = OPENING + self.referee.net[user]
            if number(re.search(r"\*\*(.*?)\*\*", said)[1]) != expected:
                self.referee.findings.append(f"User {user} should have {float(expected)}: {said}")
        self.referee.findings += rigging.problems(self.database)
        bought = rigging.sql(self.database, "SELECT 1 FROM ledger WHERE kind = 'purchase'")
        self.counts["purchases still on record"] = len(bought)
        if "Traceback" in self.bots.log:
            self.referee.findings.append(
                "The bot crashed:" + self.bots.log.partition("Traceback")[2][:8000]
            )
