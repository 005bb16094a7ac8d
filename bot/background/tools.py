"""What chores and listeners work with: the store, and calls to Discord."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.background.dispatch import Dispatcher
from bot.casino.table import lifecycle
from bot.clock import now_ms
from bot.publisher.publisher import Publisher
from bot.publisher.retries import CALL_TIMEOUT_S, DISCORD_ERRORS, RETRY_AFTER_S, describe, is_outage
from bot.render.layout import NO_PINGS
from bot.store import tables
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Step = Callable[Concatenate[Transaction, P], T]


@dataclass(frozen=True, slots=True)
class Tools:
    client: discord.Client
    database: Database
    publisher: Publisher
    dispatcher: Dispatcher

    async def read(self, step: Step[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.run_in_background(
            lambda tx: step(tx, *args, **kwargs), write=False
        )

    async def change(self, step: Step[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.run_in_background(lambda tx: step(tx, *args, **kwargs))

    async def redraw_tables(self, guild_id: int) -> None:
        """Redraw a server's shared tables, after its bankrolls have changed in bulk."""
        for table_id in await self.read(tables.shared_in, guild_id):
            if frame := await self.change(lifecycle.redraw, table_id, now_ms()):
                await self.dispatcher.redrawn(frame)

    async def post(self, channel_id: int, nonce: int, **content: Any) -> discord.Message | None:
        """Post a message. Discord drops a second with the same nonce, so a chore can repeat."""
        channel = self.client.get_partial_messageable(channel_id)
        content = {"allowed_mentions": NO_PINGS, **content}
        return await attempt(f"post in {channel_id}", channel.send(nonce=f"{nonce:x}", **content))

    async def delete(self, channel_id: int, message_id: int) -> None:
        message = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)

        async def delete() -> None:
            with suppress(discord.NotFound):
                await message.delete()

        await attempt(f"delete in {channel_id}", delete())


async def insist(what: str, step: Callable[[], Awaitable[T]]) -> T | None:
    """Act on an event, outlasting a minute's outage, since Discord tells us only once."""
    for delay_s in (*RETRY_AFTER_S, 32):
        try:
            return await step()
        except (*DISCORD_ERRORS, UnavailableError):
            await asyncio.sleep(delay_s)
    log.warning("Could not %s, because the database or Discord is unavailable.", what)
    return None


async def attempt(what: str, call: Awaitable[T]) -> T | None:
    """Make a call, or return None if Discord refuses it. An outage is raised, to be retried."""
    try:
        async with asyncio.timeout(CALL_TIMEOUT_S):
            return await call
    except discord.HTTPException as error:
        if is_outage(error):
            raise
        log.warning("Could not %s: %s", what, describe(error))
        return None
