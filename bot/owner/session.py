"""Get the bot connected, waiting out a database or a Discord that is down."""

import asyncio
import logging
import time
import traceback
from collections.abc import Iterator
from itertools import chain, repeat

from bot import application, config
from bot.client import BlackjackBot
from bot.config import Config
from bot.owner import hosts, reaching
from bot.store import checks
from bot.store.database import Database
from bot.store.errors import StoreError, UnavailableError
from bot.store.migrate import migrate

log = logging.getLogger(__name__)

_CONNECT_WITHIN_S = 120
_STEADY_S = 600  # a connection that lasted this long starts the waits afresh
_SPARE_LOGINS = 20


class _UnreadableEventError(Exception):
    """discord.py failed to parse a gateway event, which ends its connection."""


def _waits_s() -> Iterator[int]:
    return chain((1, 2, 4, 8, 15, 30), repeat(60))


class Session:
    def __init__(self, settings: Config, token: str, database: Database) -> None:
        self._settings, self._token, self._database = settings, token, database
        self._proxy = reaching.proxy_for(settings)
        self._token_is_saved = bool(settings.token)
        self.bot: BlackjackBot | None = None

    async def ask_discord(self) -> dict[str, bool]:
        """Say whether every shard is connected, and whether calls with the bot's token work."""
        if not (bot := self.bot) or not bot.user or bot.is_closed():
            return {"shards": False, "api": False}
        return {"shards": bot.shards_answer, "api": await bot.services.liveness.api_answers()}

    async def run(self) -> None:
        await self._prepare_database()
        waits_s = _waits_s()
        while True:
            began = time.monotonic()
            try:
                return await self._connect()
            except reaching.UNREACHABLE as error:
                if mistake := reaching.owners_mistake(error, self._token):
                    raise mistake from None
                why, least_s = reaching.outage(error), reaching.blocked_for_s(error)
            except _UnreadableEventError as error:
                why, least_s = f"Discord sent an event that discord.py cannot read ({error}).", 0
            if time.monotonic() - began > _STEADY_S:
                waits_s = _waits_s()
            wait_s = least_s or next(waits_s)
            log.warning("%s Trying again in %d s.", why, wait_s)
            await self.close()
            await asyncio.sleep(wait_s)

    async def close(self) -> None:
        if bot := self.bot:
            await bot.finish()
            await bot.close()
            self.bot = None

    async def _prepare_database(self) -> None:
        for wait_s in _waits_s():
            try:
                await asyncio.to_thread(migrate, self._database)
            except UnavailableError as error:
                if not checks.may_pass(error):
                    raise StoreError(hosts.cannot_use(self._database, error)) from None
                log.warning("Waiting %d s for %s: %s", wait_s, self._database, error)
                await asyncio.sleep(wait_s)
            else:
                log.info("Using %s.", self._database)
                return

    async def _connect(self) -> None:
        settings = self._settings
        # A new one each time, because a client whose login failed cannot be used again.
        self.bot = bot = BlackjackBot(
            self._database, settings.shards, public_url=settings.public_url, proxy=self._proxy
        )
        async with asyncio.timeout(_CONNECT_WITHIN_S):
            await bot.login(self._token)
            logins = await bot.fetch_session_start_limits()
        bot.services.scheduler.spawn(bot.services.liveness.watch())
        if not self._token_is_saved:  # only now, so that a mistyped one is asked for again
            config.save_token(self._token)
            self._token_is_saved = True
            log.info("Saved the token in .env.")
        if logins.remaining < _SPARE_LOGINS + (len(bot.shard_ids or ()) or bot.shard_count or 1):
            log.warning(
                "Only %d of today's logins are left, and using them up would reset the token. "
                "Waiting %d s for more. Look for a crash loop or a second copy.",
                logins.remaining,
                logins.reset_after / 1000,
            )
            await asyncio.sleep(logins.reset_after / 1000)
        # discord.py retries a first connection by recursion, so it cannot be left to for long.
        connected = asyncio.ensure_future(bot.wait_for("shard_connect", timeout=_CONNECT_WITHIN_S))
        running = asyncio.create_task(bot.connect())
        welcoming = asyncio.create_task(_welcome(bot))
        try:
            await asyncio.wait([connected, running], return_when=asyncio.FIRST_COMPLETED)
            if connected.done():
                connected.result()
            await running
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            # Only its kind and place: its text could quote the event.
            place = traceback.extract_tb(error.__traceback__)[-1].name
            raise _UnreadableEventError(f"{type(error).__name__} in {place}") from None
        finally:
            for task in (connected, running, welcoming):
                task.cancel()


async def _welcome(bot: BlackjackBot) -> None:
    """Set the application up, and tell its owner each next step towards a first hand."""
    if bot.application and 0 in (bot.shard_ids or [0]):
        bot.services.scheduler.spawn(application.set_up(bot.application))
    await bot.wait_until_ready()
    link = application.invite_link(bot.application_id or 0)
    if bot.guilds:
        log.info("To add the bot to another server, open %s", link)
    else:
        log.info("Next, add the bot to your server: open %s", link)
        await bot.wait_for("guild_join")
    log.info("Leave this running, and type /blackjack play in your server.")
