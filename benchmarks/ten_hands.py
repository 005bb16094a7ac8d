"""Simulated players of the daily challenge and of duels, who know only what they are shown."""

import asyncio
from collections import Counter
from contextlib import suppress
from itertools import count

from benchmarks.players import next_click
from bot.features.challenge import mode  # noqa: F401 (so that the audit can read its tables)
from tests.support.discord_world import Message

_ONWARD = "result", "challenge-hand", "duel-hand", "challenge-score"
_ENDINGS = {"challenge-share": "challenges finished", "duel-rematch": "duels finished"}


async def play_on(sent, server, user, whim, pause_s):
    """Tap on from an answer for as long as it leads through the hands, and return the last."""
    while True:
        await sent.answer(within_s=10)
        await asyncio.sleep(pause_s)
        shown, labels = sent.private, sent.private.actions
        if {"stay", "insure"} & labels.keys():
            label = labels["decline"] if "insure" in labels else next_click(shown, [], whim)[1]
        elif onward := [action for action in _ONWARD if action in labels]:
            label = labels[onward[0]]
        elif "duel-page" in labels and "more" in labels:
            label = labels["duel-page"]
        else:
            return shown
        sent = server.click(sent.channel, user, label, on=shown)


class Contestants:
    """Pairs who play the challenge and then a duel, and come back after any refusal or crash."""

    def __init__(self, server, whim, first_user):
        self.server, self.whim, self.users = server, whim, count(first_user)
        self.counts = Counter()

    async def play(self, channel):
        while True:
            pair = next(self.users), next(self.users)
            await asyncio.gather(*(self.duel(channel, *each) for each in (pair, pair[::-1])))
            await asyncio.gather(*(self.challenge(channel, user) for user in pair))

    async def challenge(self, channel, user):
        def ask():
            return self.server.slash(channel, user, "blackjack challenge")

        await self._until(ask, user, lambda shown: "challenge-share" in shown.actions)

    async def duel(self, channel, user, rival):
        """Both invite at once, so one is refused and led to the other's duel."""
        page, custom_id = Message(1, channel, {"flags": 64}), f"bj:duel-invite:{rival}"

        def ask():
            return self.server.click(channel, user, custom_id=custom_id, on=page)

        def is_done(shown):
            nonlocal custom_id
            if label := shown.actions.get("duel-page"):
                custom_id = shown.buttons[label]
            return "duels" in shown.actions

        await self._until(ask, user, is_done)

    async def _until(self, ask, user, is_done):
        while True:
            with suppress(TimeoutError):
                shown = await play_on(ask(), self.server, user, self.whim, pause_s=0.4)
                self.counts.update(_ENDINGS[each] for each in _ENDINGS.keys() & shown.actions)
                if is_done(shown):
                    return
