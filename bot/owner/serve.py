"""Run the bot until a signal stops it."""

import asyncio
import gc
import getpass
import logging
import os
import signal
import sys
import threading
from contextlib import closing, suppress

import aiohttp
import discord

from bot import config
from bot.client import BlackjackBot
from bot.config import Config, ConfigError
from bot.owner import hosts
from bot.publisher.reply import DISCORD_ERRORS, describe
from bot.store.migrate import migrate

log = logging.getLogger(__name__)

_EXIT_WITHIN_S = 4.5


def serve(settings: Config) -> int:
    token = settings.token or _ask_for_token()
    config.check_token(token)
    discord.utils.setup_logging()
    logging.getLogger("alembic").setLevel(logging.WARNING)
    with closing(hosts.open_database(settings.database_url)) as database:
        hosts.check_disk(database)
        migrate(database)
        log.info("Using %s.", database)
        gc.freeze()  # the libraries' objects live for ever, so no collection need walk them
        try:
            asyncio.run(_run(BlackjackBot(database, settings.shards), token, not settings.token))
        except (*DISCORD_ERRORS, discord.DiscordException) as error:
            raise explain_failure(error, token) from None
    return 0


def _ask_for_token() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        return ""
    print(f"The bot needs a DISCORD_TOKEN. {config.WHERE_TO_GET_A_TOKEN}")
    with suppress(EOFError):
        return config.clean_token(getpass.getpass("Paste it here (it will not show): "))
    return ""


async def _run(bot: BlackjackBot, token: str, save_token: bool) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_signal(*_: object) -> None:
        # Every move is committed before it is shown, so a hard exit loses nothing.
        backstop = threading.Timer(_EXIT_WITHIN_S, os._exit, [0])
        backstop.daemon = True
        backstop.start()
        loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)

    async def connect() -> None:
        await bot.login(token)
        if save_token:  # only now, so that a mistyped one is asked for again
            config.save_token(token)
            log.info("Saved the token in .env.")
        await bot.connect()

    async with bot:
        running, stopped = asyncio.create_task(connect()), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        await bot.finish()
        if not stop.is_set():
            running.result()
    log.info("Stopped.")


def explain_failure(error: Exception, token: str) -> ConfigError:
    """Say what an owner can do about a failure to log in or to connect."""
    code, status = getattr(error, "code", None), getattr(error, "status", None)
    if isinstance(error, discord.LoginFailure) or code == 4004:
        return config.refused_token(token)
    if code in (4010, 4011):
        return ConfigError("Discord refused the shards. Raise SHARD_COUNT, or leave it unset.")
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return ConfigError(
            "Python cannot check Discord's certificate. On macOS, run Install Certificates "
            "in the Python folder; elsewhere, install the system's CA certificates."
        )
    if status == 429 or isinstance(error, discord.RateLimited):
        return ConfigError(
            "Discord is blocking this address for now, which happens on shared hosts. "
            "Wait an hour without restarting, or move to another address."
        )
    return ConfigError(
        f"Cannot reach Discord ({describe(error)}). Check the network and try again."
    )
