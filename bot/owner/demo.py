"""`demo`: the real bot in simcord's local browser page, with a throwaway database."""

import asyncio
import gc
import importlib.util
import tempfile
import time
import webbrowser
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import discord

from bot.client import BlackjackBot
from bot.config import ConfigError
from bot.store.database import Database
from bot.store.migrate import migrate

if TYPE_CHECKING:
    from simcord import Env
    from simcord.preview import Preview

_SETTLE_S = 120  # how long a click may take on a busy machine
_PLAYERS = ("Alice", "Bob", "Carol")
_HOW = (
    "Tap **Play solo** below. This page can't show a thread, but this channel is free for "
    "a table: type `/blackjack start` and press Tab. To add an option, click **+ options**, click "
    "its name and give its value; this page doesn't read `decks:5`. Then click the arrow to send "
    "it. **Viewing as** changes your seat."
)


def demo(*, open_browser: bool) -> int:
    if importlib.util.find_spec("simcord") is None:
        raise ConfigError('The demo needs its extra. In the checkout, run: pip install ".[demo]"')
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Database(f"sqlite:///{folder}/demo.db")) as database,
        suppress(KeyboardInterrupt),
    ):
        migrate(database)
        asyncio.run(_host(BlackjackBot(database), open_browser))
    return 0


def on_simulated_time(bot: BlackjackBot, env: "Env") -> BlackjackBot:
    """Have a bot's waits end only as simcord's clock advances, so that none holds up a click."""

    async def sleep(seconds: float) -> None:
        await env.external_wait(asyncio.sleep(seconds), reason="a scheduled time")

    bot.services.scheduler.sleep = sleep
    return bot


async def _host(bot: BlackjackBot, open_browser: bool) -> None:
    import simcord

    # simcord gives a bot five seconds to start, and a slow machine's painter needs more.
    await bot.services.publisher.painter.warm_up()
    env = simcord.Env(bot, shard_count=1, settle_timeout=_SETTLE_S)
    on_simulated_time(bot, env)
    await env.start()
    try:
        async with await _set_the_scene(env) as preview:
            print(f"Play at {preview.url}", flush=True)
            print("Ctrl-C ends the demo.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            clock = asyncio.create_task(_keep_time(env, preview))
            try:
                await preview.wait_closed()
            finally:
                clock.cancel()
                await asyncio.wait([clock])
    finally:
        await bot.finish()
        await env.shutdown()
        # simcord abandons the pipe of a picture that is replaced in mid-decode. Collected
        # after the event loop has closed, it would print a traceback.
        gc.collect()


async def _set_the_scene(env: "Env") -> "Preview":
    """Make a server with a lobby and three players, and return its page."""
    guild = env.create_guild("Blackjack demo")
    channel = guild.create_text_channel("blackjack")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    players = [guild.add_member(env.create_user(name), roles=[manager]) for name in _PLAYERS]
    # One person plays every seat here, so give them time to change seats.
    patience = {"bet_seconds": 30, "turn_seconds": 300, "idle_minutes": 1440, "pings": False}
    host = guild.add_member(env.create_user("Host"), roles=[manager])
    await host.slash(channel, "blackjack-admin settings", **patience)
    await host.send(channel, _HOW)
    await host.slash(channel, "blackjack-admin lobby")
    return env.preview(channel, viewers=players, layout="channel")


async def _keep_time(env: "Env", preview: "Preview") -> None:
    """Advance simcord's clock with the real one, and redraw the page when that changes anything.

    Left alone, that clock stands still, and the page redraws only after its own clicks.
    """
    import simcord

    began, opened_at, is_stale = env.now(), time.monotonic(), False
    while True:
        await asyncio.sleep(0.5)
        behind_s = time.monotonic() - opened_at - (env.now() - began).total_seconds()
        with suppress(simcord.SetupError):  # a click is being handled; try again
            calls = len(env.http_requests)
            await env.advance_time(max(behind_s, 0))
            if is_stale := is_stale or len(env.http_requests) > calls:
                await preview.refresh()
                is_stale = False
