"""`demo`: the real bot in simcord's local browser page, with a throwaway database."""

import asyncio
import gc
import importlib.util
import tempfile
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

_PLAYERS = ("Alice", "Bob", "Carol")
_HOW = (
    "Tap **Play solo** below. This page can't show a thread, but this channel is free for "
    "a table: type `/blackjack start` and press Tab. To add an option, click **+ options**, click "
    "its name and give its value; this page doesn't read `decks:5`. Then send it. **Viewing as** "
    "changes your seat."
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


async def _host(bot: BlackjackBot, open_browser: bool) -> None:
    import simcord

    async with simcord.run(bot, shard_count=1) as env:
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
        try:
            async with env.preview(channel, viewers=players, layout="channel") as preview:
                print(f"Play at {preview.url}", flush=True)
                print("Ctrl-C ends the demo.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                watching = asyncio.create_task(_show_timed_changes(env, preview))
                try:
                    await preview.wait_closed()
                finally:
                    watching.cancel()
        finally:
            await bot.finish()
            # simcord abandons the pipe of a picture that is replaced in mid-decode. Collected
            # after the event loop has closed, it would print a traceback.
            gc.collect()


async def _show_timed_changes(env: "Env", preview: "Preview") -> None:
    """The page redraws itself only after its own clicks, which end in an answer."""
    import simcord

    seen = len(env.http_requests)
    while True:
        await asyncio.sleep(0.25)
        calls = env.http_requests[seen:]
        with suppress(simcord.SetupError):  # a click is being handled; look again
            if calls and not any(call.path.endswith("/callback") for call in calls):
                await preview.refresh()
            seen += len(calls)
