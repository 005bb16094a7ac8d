import asyncio

import pytest

from tests.support import rigging
from tests.support.bot_process import Bots
from tests.support.discord_server import TOKEN, DiscordServer
from tests.support.rigging import stack_shoe


@pytest.fixture
async def server():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
def bots(server, tmp_path, url):
    with Bots(server, tmp_path, url) as bots:
        (tmp_path / "bot.log").touch()
        yield bots
    for never in (TOKEN, "hunter2", "Traceback"):
        assert never not in bots.log


@pytest.fixture
def deal(server, database):
    """Deal user 1 a hand for 100 chips, in a new channel of a running bot."""

    async def deal(hand, dealer, then="", guild_id=2 << 22):
        channel = server.channel(guild_id)
        await server.slash(channel, 1, "blackjack start", players=1)
        await channel.shows("Place a bet")
        # On a thread, since the bot may hold the row and reach the database through this loop.
        await asyncio.to_thread(stack_shoe, database, channel.id, hand, dealer=dealer, then=then)
        await server.click(channel, 1, "100")
        await channel.shows("▶")
        return channel

    yield deal
    assert rigging.problems(database) == []
