"""`demo`: the real bot in simcord's local browser page, with a throwaway database."""

import asyncio
import gc
import importlib.util
import tempfile
import webbrowser
from contextlib import closing, suppress

import discord

from bot.client import BlackjackBot
from bot.config import ConfigError
from bot.store.database import Database
from bot.store.migrate import migrate

_PLAYERS = ("Alice", "Bob", "Carol")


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
        await players[0].slash(
            channel,
            "blackjack-admin settings",
            bet_seconds=300,
            turn_seconds=300,
            idle_minutes=1440,
        )
        await players[0].slash(channel, "blackjack start", rules="Vegas")
        try:
            async with env.preview(channel, viewers=players, layout="channel") as preview:
                print(f"Play at {preview.url}", flush=True)
                print("Change the viewer to take another seat. Ctrl-C ends the demo.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await preview.wait_closed()
        finally:
            await bot.finish()
            # simcord abandons the pipe of a picture that is replaced in mid-decode. Collected
            # after the event loop has closed, it would print a traceback.
            gc.collect()
