"""Since when players could be heard and answered, so that the bot's faults cost nobody a turn.

discord.py takes a minute to notice a silent gateway, which is two turns, so this asks for itself.
"""

import asyncio
import time
from collections.abc import Hashable, Iterable
from functools import partial

import discord

from bot.clock import now_ms
from bot.discord_internals import hear_from_gateway
from bot.publisher.retries import DISCORD_ERRORS
from bot.publisher.traffic import Traffic
from bot.scheduler import Scheduler
from bot.store.tables import shard_of
from bot.turns import SharedWork

DATABASE, API = "database", "api"  # the other parts are shards, by number
_EVERY_S = 5
_ANSWER_WITHIN_S = 1.5
_JUST_HEARD_S = 1


class Liveness:
    def __init__(
        self, client: discord.AutoShardedClient, traffic: Traffic, scheduler: Scheduler
    ) -> None:
        self._client, self._traffic, self._scheduler = client, traffic, scheduler
        self._up_since_ms: dict[Hashable, int] = {DATABASE: 0, API: 0}
        self._connected: set[int] = set()
        self._checks = SharedWork()  # a thousand tables may ask together

    def note(self, part: Hashable, *, up: bool) -> None:
        if not up:
            self._up_since_ms.pop(part, None)
        elif part not in self._up_since_ms:
            self._up_since_ms[part] = now_ms()

    def are_up(self, parts: Iterable[Hashable]) -> bool:
        return all(part in self._up_since_ms for part in parts)

    def note_connected(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self.note(shard_id, up=True)

    def note_disconnected(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self.note(shard_id, up=False)

    async def playable_since(self, guild_id: int) -> int | None:
        """Check Discord, and return when the last outage that touched this server ended.

        None means that one is going on.
        """
        shard_id = shard_of(guild_id, self._client.shard_count or 1)
        await asyncio.gather(self._check_shard(shard_id, _JUST_HEARD_S), self.api_answers())
        parts, now = (DATABASE, API, shard_id), now_ms()
        if not self.are_up(parts):
            return None
        for part in parts:  # the clock may have stepped back
            self._up_since_ms[part] = min(self._up_since_ms[part], now)
        return max(self._up_since_ms[part] for part in parts)

    async def api_answers(self) -> bool:
        """Say whether calls with the bot's token work, making one unless another just has."""
        await self._checks.run(API, self._ask_api)
        return self.are_up([API])

    async def watch(self) -> None:
        """Check each quiet gateway, and an API that is down, now and every few seconds."""
        self._scheduler.after("liveness", _EVERY_S, self.watch)
        await asyncio.gather(*(self._check_shard(each, _EVERY_S) for each in self._connected))
        if not self.are_up([API]):
            await self.api_answers()

    async def _check_shard(self, shard_id: int, fresh_s: float) -> None:
        await self._checks.run(shard_id, partial(self._ask_gateway, shard_id, fresh_s))

    async def _ask_gateway(self, shard_id: int, fresh_s: float) -> None:
        if not (shard := self._client.get_shard(shard_id)):
            return
        try:
            async with asyncio.timeout(_ANSWER_WITHIN_S):
                await hear_from_gateway(shard, fresh_s)
        except (*DISCORD_ERRORS, discord.ConnectionClosed):
            self.note(shard_id, up=False)
        else:
            self.note(shard_id, up=shard_id in self._connected)

    async def _ask_api(self) -> None:
        try:
            if time.monotonic() - self._traffic.worked_at > _EVERY_S:
                async with asyncio.timeout(_ANSWER_WITHIN_S):
                    await self._client.application_info()
        except DISCORD_ERRORS:
            self.note(API, up=False)
        else:
            self.note(API, up=True)
