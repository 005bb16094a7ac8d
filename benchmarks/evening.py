"""Four friends play 30 rounds in a chatty channel, at each pace, on simcord's clock.

Each player's think times are fixed by the seed, the round and the move, so the two paces compare.
Dan is slow and sometimes away. Everyone double-taps now and then.
"""

import asyncio
import random
import re
import statistics
import tempfile
from contextlib import closing
from dataclasses import dataclass, field

import discord

from bot.store.database import Database
from bot.store.migrate import migrate
from tests.support import rigging
from tests.support.room import open_room, parts

BET = "10"
_TO_ACT = re.compile(r"▶ <@(\d+)> `[^`]+` \*\*(?:soft )?(\d+)")


@dataclass
class Report:
    seconds: list = field(default_factory=list)  # from each deal to its result
    double_taps: int = 0
    pings: int = 0
    timeouts: int = 0
    reposts: int = 0
    unwanted_stakes: int = 0
    unwanted_moves: int = 0
    unwarned_timeouts: int = 0
    bot_messages: int = 0


class Evening:
    def __init__(self, room, seed):
        self.room, self.seed, self.report = room, seed, Report()
        self.dan = room.member("Dan")
        self.players = [room.alice, room.bob, room.carol, self.dan]
        self.whim, self.shown_in = random.Random(seed), set()

    def think_s(self, player, number, move):
        whim = random.Random(f"{self.seed}/{self.players.index(player)}/{number}/{move}")
        if player is not self.dan:
            return whim.randint(2, 7)
        return 1_000 if number % 7 == 3 else whim.randint(6, 16)

    def grid(self):
        rows = parts(self.room.table, discord.ui.ActionRow)
        return {(y, x): each for y, row in enumerate(rows) for x, each in enumerate(row.children)}

    def stakes(self):
        return rigging.sql(self.room.database, "SELECT count(*) FROM ledger WHERE kind = 'stake'")

    async def tap(self, player, label):
        """Tap a button, and sometimes the same place again once the table has redrawn."""
        place = next(place for place, each in self.grid().items() if each.label == label)
        await self.room.click(player, label)
        self.shown_in.add(self.room.table.id)
        # A second Hit on the same hand is what it seems, so only the other taps are doubled.
        if label != "Hit" and self.whim.random() < 0.4:
            self.report.double_taps += 1
            stakes, text, second = self.stakes(), self.room.text, self.grid().get(place)
            if second and not second.disabled:
                await self.room.click(player, second.label)
            self.report.unwanted_stakes += self.stakes() != stakes
            self.report.unwanted_moves += self.room.text != text

    async def play_round(self, number):
        room = self.room
        for player in self.players:
            await self.tap(player, BET)
        asked, moves, pinged, now = {}, dict.fromkeys(room.members, 0), set(), 0
        while to_act := {int(user): int(total) for user, total in _TO_ACT.findall(room.text)}:
            for user_id, total in to_act.items():
                player = room.members[user_id]
                if now >= asked.setdefault(user_id, now) + self.think_s(
                    player, number, moves[user_id]
                ):
                    await self.tap(player, "Hit" if total < 17 else "Stay")
                    moves[user_id] += 1
                    del asked[user_id]
                    break
            else:
                await room.wait(1)
                now += 1
                pinged.update(room.pings)
                if self.whim.random() < 0.2:
                    await self.whim.choice(self.players).send(room.channel, "chatter")
        late = {player.id for player in self.players if "timed out" in room.line(player)}
        self.report.seconds.append(now)
        self.report.pings += len(pinged)
        self.report.timeouts += len(late)
        self.report.unwarned_timeouts += len(late - pinged)

    async def play(self, pace, rounds):
        await self.room.start(pace=pace, players=4)
        for number in range(1, rounds + 1):
            await self.play_round(number)
            await self.room.wait(3)
        assert f"Round {rounds}" in self.room.text
        await self.room.ask(self.room.alice, "end")
        self.report.reposts = len(self.shown_in) - 1
        self.report.bot_messages = sum(each.author.bot for each in self.room.channel.history())
        return self.report


async def main():
    for pace in ("In turn", "Together"):
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Database(f"sqlite:///{folder}/db")) as store,
        ):
            migrate(store)
            async with open_room(store) as room:
                report = await Evening(room, seed=1).play(pace, 30)
        counts = ", ".join(
            f"{n} {what.replace('_', ' ')}" for what, n in vars(report).items() if what != "seconds"
        )
        print(f"{pace}: {statistics.mean(report.seconds):.1f} s from deal to result; {counts}")


if __name__ == "__main__":
    asyncio.run(main())
