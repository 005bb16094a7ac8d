"""Avatars on the seats."""

import asyncio
import io
from types import SimpleNamespace

import discord
from PIL import Image

from bot.publisher import avatars
from bot.scheduler import Scheduler


def magenta():
    file = io.BytesIO()
    Image.new("RGB", (64, 64), (255, 0, 255)).save(file, "PNG")
    return file.getvalue()


class Cdn:
    """Stands where discord.py's connection does, beneath its real `Asset`."""

    def __init__(self):
        self.http, self.asked, self.open = self, [], asyncio.Event()

    async def get_from_cdn(self, url):
        self.asked.append(url)
        await self.open.wait()
        return magenta()

    def user(self, user_id, key):
        default = discord.Asset._from_default_avatar(self, 0)
        own = discord.Asset._from_avatar(self, user_id, key) if key else default
        return SimpleNamespace(id=user_id, display_avatar=own, default_avatar=default)


async def downloaded():
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


async def test_an_avatar_is_fetched_once_in_the_background_and_only_so_many_are_kept(monkeypatch):
    monkeypatch.setattr(avatars, "MOST_KEPT", 2)
    cdn, cache = Cdn(), avatars.Avatars(Scheduler())
    for user in (cdn.user(1, "a"), cdn.user(1, "a"), cdn.user(2, None)):
        cache.notice(7, user)
    assert cache.of(7, [1, 2]) == {}
    cdn.open.set()
    await downloaded()
    assert cache.of(7, [1, 2]) == {1: magenta()} and cache.of(8, [1]) == {}
    assert [url.rpartition("/")[2] for url in cdn.asked] == ["a.png?size=64"]
    for user_id in (2, 3):
        cache.notice(7, cdn.user(user_id, "b"))
    await downloaded()
    assert cache.of(7, [1, 2, 3]).keys() == {2, 3}
