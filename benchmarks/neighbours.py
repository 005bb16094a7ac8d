"""Whether one server can slow or spoil another's play. Name some measurements, or none for all."""

import argparse
import asyncio
import random
import re
from collections import Counter
from contextlib import suppress

import uvloop

from benchmarks.chaos.referee import Referee, number, stake_of
from benchmarks.faults import Faults
from benchmarks.load import arena, megabytes
from benchmarks.players import next_click, rest_s

FRIENDS, NOISY, OPENING = [1, 2, 4], 10**17 + 3, 1_000


class Flood:
    """One member of another server, who asks for whatever is costly as fast as they can."""

    def __init__(self, server):
        self.server, self.sent = server, Counter()
        self.hall, self.table = server.channel(9 << 22), server.channel(9 << 22)
        rows = [{"user_id": str(10**18 + 7 * n + 1), "total": n} for n in range(5_000)]
        self.file = server.upload(rows)

    async def prepare(self):
        await self.server.slash(self.hall, NOISY, "blackjack-admin settings", turn_seconds=300)
        self.server.slash(self.hall, NOISY, "blackjack-admin lobby")
        self.server.slash(self.table, NOISY, "blackjack start", players=1, rules="Vegas")
        await self.hall.shows("lobby", 60)
        await self.table.shows("Place a bet", 60)

    async def run(self):
        rates = {self.hint: 15, self.chart: 15, self.thread: 2, self.load: 1}  # a second
        async with asyncio.TaskGroup() as tasks:
            for ask, rate in rates.items():
                tasks.create_task(self._repeat(tasks, ask, rate))

    async def _repeat(self, tasks, ask, rate):
        async def once():
            with suppress(TimeoutError):
                await ask()

        while True:
            tasks.create_task(once())
            self.sent[ask.__name__] += 1
            await asyncio.sleep(1 / rate)

    async def hint(self):
        shown = self.table.table.actions
        if label := shown.get("hint") or shown.get("chips") or shown.get("again"):
            await self.server.click(self.table, NOISY, label)

    async def chart(self):
        await self.server.slash(self.table, NOISY, "blackjack chart")

    async def thread(self):
        for thread in self.server.threads(self.hall)[-2:]:
            if not thread.archived and thread.table:
                self.server.slash(thread, NOISY, "blackjack end")
        form = await self.server.click(self.hall, NOISY, self.hall.table.actions["new-table"])
        if form.modal:
            answers = {"rules": ["Vegas"], "pace": ["In turn"], "who": ["Public"], "invited": []}
            await self.server.submit(form, NOISY, **answers)

    async def load(self):
        preview = self.server.slash(self.hall, NOISY, "blackjack-admin import", file=self.file)
        await preview.answer(30)
        if label := preview.private.actions.get("import"):
            await self.server.click(self.hall, NOISY, label, on=preview.private)


async def play_beside_a_flood(server, bots, rounds):
    """Play the usual table through every fault, and return the findings and a summary."""
    channel, flood, whim = server.channel(), Flood(server), random.Random(1)
    referee, faults = Referee({channel.id}, ()), Faults(server, whim, channel.guild_id)
    findings, clicks = referee.findings, []

    def watch(message):
        referee.watch(message)
        if message.channel is channel and "timed out" in message.text:
            findings.append(f"A turn was lost:\n{message.text}")

    await bots.start()
    await flood.prepare()
    server.on_write = watch
    server.slash(channel, 1, "blackjack start", decks=5, container="List", money=OPENING)
    await channel.shows("Place a bet", 60)
    faults.start()
    flooding = asyncio.create_task(flood.run())
    async with asyncio.timeout(60 * rounds):
        while referee.rounds < rounds:
            await asyncio.sleep(rest_s(channel.table) + 0.2)
            channel.changed.clear()
            if referee.rounds < rounds and (click := next_click(channel.table, FRIENDS, whim)):
                user, custom_id = click[0], channel.table.buttons[click[1]]
                custom_id = re.sub(r"(chips:\d+:\d+):\d+", rf"\1:{stake_of(user)}", custom_id)
                clicks.append(server.click(channel, user, custom_id=custom_id))
            with suppress(TimeoutError):
                async with asyncio.timeout(3):
                    await channel.changed.wait()
    flooding.cancel()
    counts = faults.stop()

    for user in FRIENDS:
        said = await _balance(server, channel, user)
        if number(re.search(r"\*\*(.*?)\*\*", said)[1]) != OPENING + referee.net[user]:
            findings.append(f"User {user} should have {OPENING + referee.net[user]}: {said}")
    findings += await _doubles(server, channel, *server.threads(flood.hall))
    took = sorted(each.took_s for each in clicks if each.took_s)
    return findings, (
        f"{referee.rounds} rounds, {len(clicks):,} clicks, median {took[len(took) // 2]:.2f} s; "
        f"flood {dict(flood.sent)}, {len(server.threads(flood.hall))} threads; {dict(counts)}"
    )


async def _balance(server, channel, user):
    for _ in range(10):  # the last fault may have cut the gateway
        with suppress(TimeoutError):
            return await server.slash(channel, user, "blackjack balance").answer(5)
    raise TimeoutError


async def _doubles(server, *channels):
    """Find any answer given twice, and any second table that stands once things have settled."""

    def crowded():
        return [c for c in channels if sum(bool(each.text) for each in c.messages.values()) > 1]

    for _ in range(60):
        await asyncio.sleep(0.5 if crowded() else 0)
    followed = (each for each in server.interactions.values() if len(each.sent_anew) > 1)
    return [f"Channel {each.id} shows two tables" for each in crowded()] + [
        f"An answer came twice: {each.sent_anew}"
        for each in followed
        if len(set(each.sent_anew)) < len(each.sent_anew)
    ]


async def rounds(scale):
    """100 rounds of three friends, with every fault on, while another server floods the bot."""
    for database in ("sqlite", "postgres"):
        async with arena(database) as load:
            findings, summary = await play_beside_a_flood(load.server, load.bots, int(100 * scale))
            print(*findings[:5], f"{database}: {summary}", sep="\n")
            print(f"{len(findings)} findings; {load.verdict()}")


async def hints(scale):
    """Clicks at 50 tables, alone and then while ten players each ask for four hints a second."""
    async with arena() as load:
        load.build(60)
        await load.bots.start()
        await load.open_tables(turn_seconds=300)
        askers, seconds, asked = load.channels[50:], int(30 * scale), []
        load.play_only(load.channels[:50])
        for channel in askers:
            while "stay" not in channel.table.actions:
                await (load.click(channel) or asyncio.sleep(0.1))
        await load.flat_out(4, 1_000 * scale)
        alone = await load.at_rate(50 * scale, seconds)

        async def ask():
            for _ in range(seconds):
                for channel in askers * 4:
                    user, _ = next_click(channel.table, [], load.whim)
                    asked.append(load.server.click(channel, user, channel.table.actions["hint"]))
                await asyncio.sleep(1)

        beside, _ = await asyncio.gather(load.at_rate(50 * scale, seconds), ask())
        given = sum("Best move" in "".join(hint.said) for hint in asked)
        print(f"alone: {alone}\nwith {given} of {len(asked)} hints given: {beside}")
        print(f"p99 is {beside.ms(0.99) / alone.ms(0.99):.1f} times its quiet value")


async def overload(scale):
    """Twice the rate that the bot sustains with every picture, then an ordinary rate again."""
    async with arena() as load:
        load.build(int(1_000 * scale))
        bot = await load.bots.start()
        await load.open_tables(bet_seconds=300, turn_seconds=300)
        sustained = await load.flat_out(6, 4_000 * scale)
        print(f"sustained: {sustained}; {megabytes(bot):.0f} MB")
        rate = sustained.moves / sustained.seconds
        doubled = asyncio.create_task(load.at_rate(2 * rate, 30 * scale))
        await asyncio.sleep(30 * scale + 0.05)
        clicks = []
        for _ in range(int(15 * (ordinary := min(100, rate / 2)))):
            clicks += filter(None, [load.click_next()])
            await asyncio.sleep(1 / ordinary)
        await asyncio.sleep(3)
        print(f"doubled: {await doubled}; {megabytes(bot):.0f} MB")
        poor = [each.sent - clicks[0].sent for each in clicks if not _is_normal(each)]
        print(f"the last click that was late or turned away came {max(poor, default=0):.1f} s on")
        print(f"afterwards: {await load.at_rate(ordinary, 10 * scale)}; {load.verdict()}")


def _is_normal(click):
    return click.callback in (4, 7) and click.took_s < 1 and "busy" not in "".join(click.said)


async def main():
    every = {run.__name__: run for run in (rounds, hints, overload)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="|".join(every))
    parser.add_argument("--scale", type=float, default=1, help="of the usual size")
    chosen = parser.parse_args()
    for name in chosen.names or every:
        print(f"## {name}: {every[name].__doc__}", flush=True)
        await every[name](chosen.scale)


if __name__ == "__main__":
    uvloop.run(main())
