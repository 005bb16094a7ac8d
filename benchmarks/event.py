"""An event of 49 against the real process: within rate limits, with faults, and killed too."""

import asyncio
import random
import re
import tempfile
import time
from collections import defaultdict
from contextlib import closing, suppress

from benchmarks.faults import Faults
from benchmarks.players import next_click, rest_s
from bot.store.database import Database
from tests.support import rigging
from tests.support.bot_process import Bots
from tests.support.discord_server import DiscordServer

PLAYERS, HEATS = range(101, 150), 7
# Each kill comes as Discord takes a request, before the bot can store that it did.
_THREAD, _POST = r"POST /channels/\d+/threads", r"POST /channels/\d+/messages"
_CLICK, _EDIT = r"POST /interactions/.*", r"PATCH /channels/\d+/messages/\d+"
KILLS = [(_THREAD, 1), (_THREAD, 2), (_POST, 1), (_POST, 3), (_CLICK, 30), (_CLICK, 60)]
KILLS += [(_THREAD, 1), (_POST, 1), (_CLICK, 5), (_EDIT, 1)]
_PODIUM = "wins the event"  # whose post meets one more kill


class Run:
    def __init__(self, server, bots, rounds, *, faults=True, kills=KILLS):
        self.server, self.bots, self.rounds, self.planned = server, bots, rounds, kills
        self.hall, self.whim = server.channel(), random.Random(1)
        self.kills, self.plan, self.limited = 0, [], []
        self.faults = faults and Faults(server, self.whim, self.hall.guild_id, rate=0.03)
        self.all_open_s = None  # from the start until every heat's table was shown
        self.podium_posts = 0

    async def play(self):
        """Return the event's last message."""
        server, hall = self.server, self.hall
        self.process, server.on_request = await self.bots.start(), self.watch
        await server.slash(hall, 1, "blackjack-admin event", rounds=self.rounds, prize=500)
        await hall.shows("signed up")
        for user in PLAYERS:
            await server.click(hall, user, hall.table.actions["enter"])
        self.plan, started = list(self.planned), time.monotonic()
        server.click(hall, 1, hall.table.actions["start-event"])
        if self.faults:
            self.faults.start()
        async with asyncio.timeout(150 * max(self.rounds, 3)):
            while not self.is_over:
                if self.process.poll() is not None:
                    self.process = await self.bots.start()
                if sum(bool(each.table) for each in server.threads(hall)) >= HEATS:
                    self.all_open_s = self.all_open_s or time.monotonic() - started
                await asyncio.gather(asyncio.sleep(0.1), *map(self.click, server.threads(hall)))
        if self.faults:
            self.faults.stop()
        return hall.table.text

    @property
    def is_over(self):
        """Whether the podium is there, and has been sent again if a kill met it."""
        shown = any(_PODIUM in (m.body.get("content") or "") for m in self.hall.messages.values())
        sent_again = self.podium_posts > 1 or not self.planned
        return shown and sent_again and all(e.archived for e in self.server.threads(self.hall))

    def watch(self, line, body):
        if re.match(r"\w+ /(channels|guilds)/", line):  # the rest are exempt from the limits
            self.limited.append((time.monotonic(), re.sub(r"messages/\d+", "messages/_", line)))
        if re.fullmatch(_POST, line) and _PODIUM in (body.get("content") or ""):
            self.podium_posts += 1
            self.plan = [(_POST, 1)] if self.planned and self.podium_posts == 1 else []
        if self.plan and re.fullmatch(self.plan[0][0], line) and self.process.poll() is None:
            pattern, left = self.plan.pop(0)
            if left > 1:
                self.plan.insert(0, (pattern, left - 1))
            else:
                self.process.kill()
                self.process.wait()
                self.kills += 1

    async def click(self, thread):
        table = thread.table
        # Those shown with a place at the table, less any who have gone out.
        lines = re.findall(r"^(?:▶ )?<@(\d+)>(.*(?:\n-# .*)?)", table.text if table else "", re.M)
        seated = [int(user) for user, about in lines if "broke" not in about]
        if seated and not rest_s(table) and (click := next_click(table, seated, self.whim)):
            with suppress(TimeoutError):
                await self.server.click(thread, *click)

    def busiest(self):
        """The most limited calls in any second, and on any one channel's route in five.

        New threads have a limit of their own, 50 in five minutes, and an event makes only eight.
        """
        routes = defaultdict(list)
        for at, line in self.limited:
            if not re.fullmatch(_THREAD, line):
                routes[line].append(at)

        def most(times, seconds):
            return max(sum(0 <= other - at < seconds for other in times) for at in times)

        by_route = {line: most(times, 5) for line, times in routes.items()}
        return most([at for at, _ in self.limited], 1), max(by_route.values())


async def main():
    runs = {"no faults": (False, []), "faults": (True, []), "faults and kills": (True, KILLS)}
    for name, (faults, kills) in runs.items():
        with tempfile.TemporaryDirectory() as folder:
            async with DiscordServer() as server:
                with Bots(server, folder, f"sqlite:///{folder}/event.db") as bots:
                    run = Run(server, bots, rounds=10, faults=faults, kills=kills)
                    print(f"## With {name}\n{await run.play()}")
                with closing(Database(bots.url)) as database:
                    print("Problems in the books:", rigging.problems(database))
        print(f"Every table was open {run.all_open_s:.1f} s after the start")
        print(f"{run.kills} kills, {len(server.threads(run.hall))} threads, {dict(server.calls)}")
        print(
            "Busiest: {} limited calls in a second, {} on one route in 5 s".format(*run.busiest())
        )


if __name__ == "__main__":
    asyncio.run(main())
