"""Run the bot and its web pages until a signal stops them."""

import asyncio
import gc
import getpass
import logging
import os
import signal
import sys
import threading
from contextlib import AsyncExitStack, closing, suppress

from bot import config
from bot.config import Config, ConfigError
from bot.owner import hosts, logs
from bot.owner.session import Session
from bot.owner.version import version
from bot.store.database import BOT_NAME, Database
from bot.store.migrate import create_privately
from bot.web import pages
from bot.web.probe import Probe
from bot.web.server import Page, serving

log = logging.getLogger(__name__)

_EXIT_WITHIN_S = 4.5


def serve(settings: Config) -> int:
    token = settings.token or _ask_for_token()
    config.check_token(token)
    logs.set_up(settings.log_level)
    log.info("Starting blackjack-bot %s.", version())
    with closing(hosts.open_database(settings.database_url, BOT_NAME)) as database:
        hosts.check_disk(database)
        if database.file:
            hosts.check_writable(database.file)
            create_privately(database.file)  # or an early health probe would create it
        for warning in filter(None, [hosts.disk_warning(database), hosts.coach_warning()]):
            log.warning(warning)
        gc.freeze()  # the libraries' objects live for ever, so no collection need walk them
        gc.set_threshold(20_000, 10, 10)  # a click makes hundreds, nearly all freed at once
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(_run(settings, Session(settings, token, database), database))
    log.info("Stopped.")
    return 0


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # it has no wheel for Windows or for 32-bit machines
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def _ask_for_token() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        return ""
    print(f"The bot needs a DISCORD_TOKEN. {config.WHERE_TO_GET_A_TOKEN}")
    how = " with a right click" if os.name == "nt" else ""  # Ctrl+V does not reach getpass
    # A whole line, because a panel's console holds back one that has not ended.
    print(f"Paste it here{how} and press Enter. It will not show.", flush=True)
    with suppress(EOFError):
        return config.clean_token(getpass.getpass("Token: "))
    return ""


async def _run(settings: Config, session: Session, database: Database) -> None:
    stopped = asyncio.create_task(_stop_on_a_signal().wait())
    async with AsyncExitStack() as stack:

        async def listen(name: str, port: int, paths: dict[str, Page]) -> None:
            try:
                await stack.enter_async_context(serving(paths, settings.host, port))
            except (OSError, UnicodeError) as error:
                raise ConfigError(f"Cannot listen as {name} and HOST ask: {error}.") from None
            log.info("Serving %s on port %d.", ", ".join(paths), port)

        # Before anything that can wait, since hosts kill a web process that is slow to listen.
        if settings.port:
            health = Probe(session.ask_discord, database)
            await listen("PORT", settings.port, pages.public_pages(health.page))
        if settings.metrics_port:
            await listen("METRICS_PORT", settings.metrics_port, {"/metrics": pages.metrics_page})
        stack.callback(asyncio.create_task(logs.summarise()).cancel)
        stack.push_async_callback(session.close)
        running = asyncio.create_task(session.run())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        running.cancel()


def _stop_on_a_signal() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_signal(*_: object) -> None:
        # Every move is committed before it is shown, so a hard exit loses nothing.
        backstop = threading.Timer(_EXIT_WITHIN_S, os._exit, [0])
        backstop.daemon = True
        backstop.start()
        with suppress(RuntimeError):  # a repeated signal can find the loop closed
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    return stop
