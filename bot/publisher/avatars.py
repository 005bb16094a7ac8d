"""The avatars of those who have played lately. They are kept in memory only."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.publisher.retries import CALL_TIMEOUT_S, DISCORD_ERRORS
from bot.scheduler import Scheduler

MOST_KEPT, _MOST_AT_ONCE = 1_000, 8
_PIXELS, _MOST_BYTES = 64, 32_768


class _Avatar(NamedTuple):
    key: str  # Discord's, which changes with the picture
    png: bytes | None  # None while it is on its way, or if it could not be had


class Avatars:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._kept: OrderedDict[tuple[int, int], _Avatar] = OrderedDict()  # by server and user
        self._downloads = 0

    def of(self, guild_id: int, user_ids: Iterable[int]) -> dict[int, bytes]:
        found = {user_id: self._kept.get((guild_id, user_id)) for user_id in user_ids}
        return {user_id: kept.png for user_id, kept in found.items() if kept and kept.png}

    def notice(self, guild_id: int, user: discord.User | discord.Member) -> None:
        """Start to download a player's avatar if it is new. Nothing waits for it."""
        who, asset = (guild_id, user.id), user.display_avatar
        if asset == user.default_avatar:
            self._kept.pop(who, None)
        elif who in self._kept and self._kept[who].key == asset.key:
            self._kept.move_to_end(who)
        elif self._downloads < _MOST_AT_ONCE:  # or else their next tap asks again
            self._kept[who] = _Avatar(asset.key, None)
            if len(self._kept) > MOST_KEPT:
                self._kept.popitem(last=False)
            self._downloads += 1
            self._scheduler.spawn(self._download(who, asset))

    async def _download(self, who: tuple[int, int], asset: discord.Asset) -> None:
        try:
            with suppress(*DISCORD_ERRORS):
                async with asyncio.timeout(CALL_TIMEOUT_S):
                    png = await asset.replace(size=_PIXELS, format="png").read()
                if self._kept.get(who) == (asset.key, None) and len(png) <= _MOST_BYTES:
                    self._kept[who] = _Avatar(asset.key, png)
        finally:
            self._downloads -= 1
