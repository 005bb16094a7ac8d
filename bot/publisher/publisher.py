"""Hand each committed frame to its table's writer."""

from contextlib import suppress
from functools import partial

import discord

from bot.casino.table import lifecycle
from bot.casino.table.frame import Frame
from bot.clock import now_ms
from bot.publisher.painter import Painter
from bot.publisher.writer import Studio, Writer
from bot.store import tables
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.tasks import Tasks
from game.errors import NewerStateError


class Publisher:
    def __init__(self, client: discord.Client, database: Database, tasks: Tasks) -> None:
        self.painter = Painter()
        self._database = database
        self._writers: dict[int, Writer] = {}
        self._refreshing: set[int] = set()
        self._studio = Studio(client, database, self.painter, tasks, {}, self._retire)

    def _retire(self, table_id: int) -> None:
        self._writers.pop(table_id, None)

    def writer(self, frame: Frame) -> Writer:
        """Return the table's writer, which now knows of this frame."""
        if frame.table_id not in self._writers:
            self._writers[frame.table_id] = Writer(self._studio, frame)
        writer = self._writers[frame.table_id]
        writer.offer(frame)
        return writer

    def is_stuck(self, table_id: int) -> bool:
        return table_id in self._writers and self._writers[table_id].stuck

    def excuses_a_timeout(self, table_id: int) -> bool:
        return table_id in self._writers and self._writers[table_id].excuses_a_timeout()

    async def load(self, table_id: int) -> Writer | None:
        """Claim a table's message and return its writer, if the database allows."""
        with suppress(UnavailableError):
            if frame := await self._studio.claim(table_id):
                return self.writer(frame)
        return None

    async def refresh(self, table_id: int) -> None:
        """Bring up to date a message that a crash, here or in another process, left behind."""
        known = self._writers.get(table_id)
        if table_id in self._refreshing or table_id in self._studio.shown:
            return
        if known and known.attended:
            return
        self._refreshing.add(table_id)
        try:
            if writer := await self.load(table_id):
                await writer.show()
        finally:
            self._refreshing.discard(table_id)

    async def messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        found = await self._database.run_in_background(
            lambda tx: lifecycle.is_shown_in(tx, channel_id, message_ids), write=False
        )
        if found and (frame := await self._studio.claim(found[0])):
            writer = self.writer(frame)
            writer.lose(found[1])
            await writer.show()

    async def place_deleted(self, guild_id: int, channel_id: int | None) -> None:
        """Settle and close the table of a channel, or with None those of a whole server."""
        run, now = self._database.run_in_background, now_ms()
        found = await run(lambda tx: tables.open_in(tx, guild_id, channel_id), write=False)
        for table_id in found:
            with suppress(NewerStateError):
                await run(partial(lifecycle.abandon, table_id=table_id, now_ms=now))
            self._studio.shown.pop(table_id, None)
            self._retire(table_id)

    async def store_progress(self) -> None:
        """Record what has been shown. Doing this in batches keeps a click to one commit."""
        shown = dict(self._studio.shown)
        if shown:
            await self._database.run_in_background(lambda tx: tables.note_shown(tx, shown))
        for table_id, stored in shown.items():
            if self._studio.shown.get(table_id) == stored:
                del self._studio.shown[table_id]
