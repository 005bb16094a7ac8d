"""Ping a player whom a shared table is waiting for, once, and take the ping away afterwards."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Coroutine
from contextlib import suppress
from types import SimpleNamespace
from typing import Any, cast

import discord

from bot.casino.markup import mention
from bot.casino.table import nudges
from bot.casino.table.frame import Frame
from bot.clock import now_ms
from bot.publisher.cleaner import Cleaner
from bot.publisher.reply import CALL_TIMEOUT_S, DISCORD_ERRORS, NO_PINGS, describe
from bot.publisher.retries import is_outage
from bot.render.ping import ping_message
from bot.scheduler import Scheduler
from bot.store import pings
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.store.pings import Ping
from bot.ticker import Ticker
from game.errors import NewerStateError

log = logging.getLogger(__name__)


_AT_ONCE, _REST_MS = 4, 5_000  # a channel takes about five messages in five seconds


class Pinger:
    def __init__(
        self, client: discord.Client, database: Database, cleaner: Cleaner, scheduler: Scheduler
    ) -> None:
        self._client, self._database, self._cleaner, self._scheduler = (
            client,
            database,
            cleaner,
            scheduler,
        )
        self._waiting: dict[int, tuple[Frame, dict[Ping, int]]] = {}  # tables that may yet ping
        self._out: defaultdict[int, set[Ping]] = defaultdict(set)  # sent, or decided against
        self._posting: set[Ping] = set()
        self._resting: dict[int, int] = {}  # until when, by table
        self._ticker: Ticker | None = None

    def follow(self, frame: Frame) -> None:
        table_id, due = frame.table_id, _pings(frame)
        wanted = due.keys()
        if out := self._out.pop(table_id, None):
            if out - wanted:
                self._scheduler.spawn(self._retire(table_id))
            if out & wanted:
                self._out[table_id] = out & wanted
        self._waiting.pop(table_id, None)
        if wanted:
            self._waiting[table_id] = frame, due
            if self._ticker is None and not self._scheduler.closing:
                self._ticker = Ticker(self._tick, 1)
                self._ticker.start()

    def adopt(self, ping: Ping, lost_in: int | None) -> None:
        """Take charge of a ping that an earlier process, or another, sent."""
        if lost_in:
            if ping not in self._posting:
                self._out[ping.table_id].add(ping)
                self._spawn_post(ping, self._find(ping, lost_in))
        elif ping not in self._out.get(ping.table_id, ()):
            self._out[ping.table_id].add(ping)
            self._scheduler.spawn(self._retire(ping.table_id))
        elif ping.table_id not in self._waiting:
            del self._out[ping.table_id]  # so that the next sweep looks at it again

    def forget(self, table_id: int) -> None:
        self._waiting.pop(table_id, None)
        self._out.pop(table_id, None)

    def stop(self) -> None:
        if self._ticker:
            self._ticker.cancel()

    async def _tick(self) -> None:
        now, pending = now_ms(), False
        self._resting = {key: ms for key, ms in self._resting.items() if 0 < ms - now <= _REST_MS}
        for frame, due in self._waiting.values():
            room = 0 if frame.table_id in self._resting else _AT_ONCE
            for ping, at_ms in due.items():
                if ping in self._out.get(frame.table_id, ()):
                    continue
                pending = True
                if at_ms <= now and room:
                    room -= 1
                    if not room:
                        self._resting[frame.table_id] = now + _REST_MS
                    self._out[frame.table_id].add(ping)
                    self._spawn_post(ping, self._send(ping, frame))
        if self._ticker and not pending:
            self._ticker.stop()
            self._ticker = None

    def _spawn_post(self, ping: Ping, post: Coroutine[Any, Any, None]) -> None:
        if task := self._scheduler.spawn(post):
            self._posting.add(ping)
            task.add_done_callback(lambda _: self._posting.discard(ping))

    async def _send(self, ping: Ping, frame: Frame) -> None:
        run = self._database.run_in_background
        with suppress(UnavailableError, NewerStateError):
            if not (link := await run(lambda tx: nudges.reserve_ping(tx, ping))):
                return
            text, view = ping_message(frame, ping.user_id, link)
            try:
                message_id = await self._post(
                    ping, frame.channel_id, text, view=view, allowed_mentions=only(ping.user_id)
                )
            except DISCORD_ERRORS as error:
                log.warning("Could not ping at table %d: %s", ping.table_id, describe(error))
                if is_outage(error):  # the turn starts again, and may ping again
                    await run(lambda tx: pings.remove(tx, ping))
                    self._out.get(ping.table_id, set()).discard(ping)
                    return
                message_id = 0
            await self._retire(ping.table_id, (ping, message_id))

    async def _find(self, ping: Ping, channel_id: int) -> None:
        """A crash came as it was sent. Its nonce brings back any message, or makes a silent one."""
        try:
            text = mention(ping.user_id)
            message_id = await self._post(ping, channel_id, text, allowed_mentions=NO_PINGS)
        except DISCORD_ERRORS as error:
            if is_outage(error):
                return  # the next sweep brings it here again
            message_id = 0
        await self._retire(ping.table_id, (ping, message_id))

    async def _post(self, ping: Ping, channel_id: int, text: str, **options: Any) -> int:
        async with asyncio.timeout(CALL_TIMEOUT_S):
            channel = self._client.get_partial_messageable(channel_id)
            message = await channel.send(text, nonce=f"{hash(ping) % 2**64:x}", **options)
        return int(message.id)

    async def _retire(self, table_id: int, sent: tuple[Ping, int] | None = None) -> None:
        with suppress(UnavailableError, NewerStateError):
            for piece in await self._database.run_in_background(
                lambda tx: nudges.retire_pings(tx, table_id, sent)
            ):
                await self._cleaner.delete(piece)


def only(*user_ids: int) -> discord.AllowedMentions:
    mentions = discord.AllowedMentions.none()
    # As text, which is how Discord's schema has an id.
    mentions.users = [cast(discord.Object, SimpleNamespace(id=str(each))) for each in user_ids]
    return mentions


def _pings(frame: Frame) -> dict[Ping, int]:
    """Each ping that this moment may lead to, and when."""
    turns = frame.scene.pings if frame.scene and not frame.closed else {}
    return {Ping(frame.table_id, user, turn.question): turn.ping_ms for user, turn in turns.items()}
