"""Tables of three players on loopback, clicked at a chosen rate."""

import asyncio
import gc
import math
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, asynccontextmanager, closing
from itertools import cycle, islice

import psutil

from benchmarks.players import next_click, rest_s
from bot.store.database import Database
from tests.support import rigging
from tests.support.bot_process import Bots
from tests.support.discord_server import DiscordServer
from tests.support.postgres import Postgres


@asynccontextmanager
async def arena(database="sqlite"):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = f"sqlite:///{folder}/bench.db"
        if database == "postgres":
            url = stack.enter_context(Postgres()).new_database()
        async with DiscordServer() as server:
            yield Load(server, stack.enter_context(Bots(server, folder, url)))


def _with_workers(process):
    return [parent := psutil.Process(process.pid), *parent.children(recursive=True)]


def cpu_seconds(process):
    return sum(sum(each.cpu_times()[:2]) for each in _with_workers(process))


def megabytes(process):
    return sum(each.memory_info().rss for each in _with_workers(process)) / 1e6


def own_megabytes(process):
    """Count a page that the bot shares with its workers once."""
    return sum(each.memory_full_info().pss for each in _with_workers(process)) / 1e6


class Answers:
    def __init__(self):
        self.sent, self.seconds, self.took_s, self.kinds = 0, 0, [], Counter()

    def note(self, interaction):
        self.took_s.append(interaction.took_s)
        if interaction.callback == 7:
            self.kinds["picture" if interaction.original.has_picture else "text"] += 1
        elif interaction.callback == 6:
            self.kinds["deferred"] += 1
        else:
            self.kinds["busy" if "busy" in interaction.said[0] else "refused"] += 1

    @property
    def moves(self):
        return self.kinds["picture"] + self.kinds["text"]

    def ms(self, share):
        """The time within which this share of the answers came."""
        took = sorted(self.took_s)
        return 1000 * took[int(share * (len(took) - 1))]

    def __str__(self):
        took, (p50, p99, worst) = self.took_s, map(self.ms, (0.5, 0.99, 1))
        return (
            f"{self.sent:,} clicks at {self.sent / self.seconds:.0f}/s: median {p50:.0f} ms, "
            f"p99 {p99:.0f} ms, worst {worst:.0f} ms, {self.sent - len(took)} unanswered in 3 s; "
            f"answers {dict(self.kinds)}"
        )


class Load:
    def __init__(self, server, bots):
        self.server, self.bots, self.users, self.whim = server, bots, {}, random.Random(1)
        self.channels = []

    def build(self, tables):
        """Make the channels, ten to a server. Do this before a bot logs in."""
        for number in range(tables):
            channel = self.server.channel(guild_id=(number // 10 + 1) << 22)
            self.channels.append(channel)
            self.users[channel.id] = [10**17 + 3 * number + seat for seat in range(3)]
        self.play_only(self.channels)

    def play_only(self, channels):
        self._turns, self._playing = cycle(channels), {channel.id for channel in channels}

    async def open_tables(self, **settings):
        slash = self.server.slash
        for first in range(0, len(self.channels), 10):
            some = self.channels[first : first + 10]
            if settings:
                await slash(some[0], 1, "blackjack-admin settings", **settings)
            for channel in some:
                slash(channel, 1, "blackjack start", players=3, container="List", money=10_000)
            for channel in some:
                await channel.shows("Place a bet")

    def click(self, channel):
        if click := next_click(channel.table, self.users[channel.id], self.whim):
            return self.server.click(channel, *click)
        return None

    def click_next(self):
        """Click the next table in turn that would take a click, and return that if there is one."""
        waiting = (
            each for each in islice(self._turns, len(self._playing)) if not rest_s(each.table)
        )
        return next(filter(None, map(self.click, waiting)), None)

    async def hint(self):
        channel = next(each for each in reversed(self.channels) if "hit" in each.table.actions)
        user, _ = next_click(channel.table, [], self.whim)
        return await self.server.click(channel, user, "Hint").answer()

    @asynccontextmanager
    async def _measuring(self):
        answers, started = Answers(), time.perf_counter()

        def note(click):
            is_ours = 0 <= click.sent - started <= (answers.seconds or math.inf)
            if is_ours and click.channel.id in self._playing:
                answers.note(click)

        self.server.on_answer = note
        gc.disable()  # the stand-in's own pauses, of up to 300 ms, would count as the bot's
        yield answers
        answers.seconds = time.perf_counter() - started
        for _ in range(32):
            if len(answers.took_s) < answers.sent:
                await asyncio.sleep(0.1)
        gc.enable()
        self.server.on_answer = lambda interaction: None

    async def at_rate(self, rate, seconds):
        """Click on a fixed schedule, however the bot is coping."""
        async with self._measuring() as answers:
            started = time.perf_counter()
            for number in range(int(rate * seconds)):
                await asyncio.sleep(max(started + number / rate - time.perf_counter(), 0))
                answers.sent += self.click_next() is not None
        return answers

    async def flat_out(self, in_flight, clicks):
        """Keep this many clicks unanswered at all times."""

        async def clicker():
            while answers.sent < clicks:
                if interaction := self.click_next():
                    answers.sent += 1
                    await interaction
                else:
                    await asyncio.sleep(0.01)

        async with self._measuring() as answers, asyncio.timeout(1_200):
            await asyncio.gather(*(clicker() for _ in range(in_flight)))
        return answers

    def verdict(self):
        with closing(Database(self.bots.url)) as database:
            problems = rigging.problems(database)
        if problems or "Traceback" in self.bots.log:
            raise SystemExit(f"FAILED: {problems[:5]}\n{self.bots.log[-4000:]}")
        return "the books balance"
