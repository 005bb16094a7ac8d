"""Find out that Discord has gone silent. discord.py takes a minute to, which is two turns."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from functools import partial

import discord

from bot.health import API, Health
from bot.publisher.reply import DISCORD_ERRORS
from bot.publisher.retries import is_outage
from bot.ticker import Ticker

_EVERY_S = 5
_ANSWER_WITHIN_S = 1.5
_JUST_HEARD_S = 1


class Liveness:
    def __init__(self, client: discord.AutoShardedClient, health: Health) -> None:
        self._client, self._health = client, health
        self._connected: set[int] = set()
        self._ticker = Ticker(self._tick, _EVERY_S)
        self._checks: dict[Hashable, asyncio.Task[None]] = {}
        self._api_answered_at = float("-inf")

    def note_connected(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self._health.shard_count = self._client.shard_count or 1
        self._health.note(shard_id, up=True)
        if self._heartbeat(shard_id) and not self._ticker.is_running():
            self._ticker.start()

    def note_disconnected(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self._health.note(shard_id, up=False)

    def stop(self) -> None:
        self._ticker.cancel()

    async def take(self, guild_id: int) -> None:
        """Check, before someone is timed out, that they could have been heard and answered."""
        shard_id = self._health.shard_of(guild_id)
        await asyncio.gather(
            self._once(shard_id, partial(self._check_shard, shard_id, _JUST_HEARD_S)),
            self._once(API, self._check_api),
        )

    async def _tick(self) -> None:
        checks = [self._once(n, partial(self._check_shard, n, _EVERY_S)) for n in self._connected]
        await asyncio.gather(*checks)
        if not self._health.are_up([API]):
            await self._once(API, self._check_api)

    async def _once(self, part: Hashable, check: Callable[[], Awaitable[None]]) -> None:
        """A thousand tables that ask together share one check."""
        if part not in self._checks or self._checks[part].done():
            self._checks[part] = asyncio.ensure_future(check())
        await asyncio.shield(self._checks[part])

    def _heartbeat(self, shard_id: int) -> discord.gateway.KeepAliveHandler | None:
        # discord.py has no public way to ask the gateway anything, or to see when it last spoke.
        shard = self._client.get_shard(shard_id)
        return getattr(shard._parent.ws, "_keep_alive", None) if shard else None

    async def _check_shard(self, shard_id: int, fresh_s: float) -> None:
        if not (beat := self._heartbeat(shard_id)):
            return
        heard_at, up = beat._last_recv, True
        if time.perf_counter() - heard_at > fresh_s:
            try:
                async with asyncio.timeout(_ANSWER_WITHIN_S):
                    beat._last_send = time.perf_counter()  # which its latency is measured from
                    await beat.ws.send_heartbeat(beat.get_payload())
                    while beat._last_recv == heard_at:
                        await asyncio.sleep(0.02)
            except (*DISCORD_ERRORS, discord.ConnectionClosed):
                up = False
        self._health.note(shard_id, up=up and shard_id in self._connected)

    async def _check_api(self) -> None:
        if time.perf_counter() - self._api_answered_at < _EVERY_S:
            return
        try:
            async with asyncio.timeout(_ANSWER_WITHIN_S):
                await self._client.application_info()
        except DISCORD_ERRORS as error:
            if is_outage(error):
                self._health.note(API, up=False)
                return
        self._api_answered_at = time.perf_counter()
        self._health.note(API, up=True)
