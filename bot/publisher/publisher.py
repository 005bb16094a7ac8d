"""Hand each committed frame to its table's writer."""

from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.casino.place import Venue
from bot.casino.table import lifecycle
from bot.casino.table.frame import THIS_PROCESS, Frame
from bot.clock import now_ms
from bot.publisher import lease, reveal
from bot.publisher.message import TableMessage
from bot.publisher.painter import Painter
from bot.publisher.reply import Reply
from bot.publisher.shown import Messages
from bot.publisher.writer import Writer
from bot.render import components
from bot.scheduler import Scheduler
from bot.store import tables
from bot.store.database import Database
from bot.store.errors import UnavailableError


class Publisher:
    def __init__(self, client: discord.Client, database: Database, scheduler: Scheduler) -> None:
        # When moves are queueing, the time that a picture takes is better spent on them.
        self.painter = Painter(lambda: database.is_strained, scheduler)
        self.messages = Messages(database)
        self._client, self._database, self._scheduler = client, database, scheduler
        self._writers: dict[int, Writer] = {}
        self._in_channel: WeakValueDictionary[int, Writer] = WeakValueDictionary()
        self._refreshing: set[int] = set()
        self._revealing: dict[int | None, int] = {}  # the version that each solo message reveals

    def writer(self, frame: Frame) -> Writer:
        """Return the table's writer, which now knows of this frame."""
        table_id = frame.table_id
        if table_id not in self._writers:
            self._writers[table_id] = Writer(
                lease.Lease(self._database, self._scheduler, frame),
                TableMessage(self._client, frame),
                self.painter,
                self.messages,
                self._scheduler,
                on_done=lambda: self._writers.pop(table_id, None),
            )
        writer = self._writers[table_id]
        writer.offer(frame)
        if not frame.closed:
            self._in_channel[frame.channel_id] = writer
        return writer

    async def answer_with(self, frame: Frame, click: Reply) -> None:
        """Show a solo hand. Only its own taps write its message, so it needs no writer."""
        if self._revealing.get(click.message_id, frame.version) != frame.version:
            del self._revealing[click.message_id]  # play has moved on in that message
        in_place = click.is_solo_hand or (_is_public(frame) and not click.is_command)
        if in_place and (first := reveal.first_half(frame, self.painter)):
            self._revealing[click.message_id] = frame.version
            await self._answer(first, click)
            await reveal.pause()
            if self._revealing.pop(click.message_id, None) is None:
                return
        await self._answer(frame, click)

    async def _answer(self, frame: Frame, click: Reply) -> None:
        if not (public := _is_public(frame)):
            frame = replace(frame, locale=click.interaction.locale.value)
        picture = await self.painter.table(frame)
        if not (
            picture
            and await click.show(components.table(frame, picture), picture, in_public=public)
        ):
            await click.show(components.table(frame, None), None, in_public=public)

    async def hand_over(self, *, clean: bool) -> None:
        """Leave the tables to the next process. Unless `clean`, an edit may yet land."""
        await self.messages.store_all()
        if clean and self._writers:
            now = now_ms()
            await self._database.run(lambda tx: tables.release_leases(tx, THIS_PROCESS, now))

    def may_be_stale(self, table_id: int, message_id: int | None) -> bool:
        """Our edits are failing, or this message is one that a crash kept us from noting."""
        writer = self._writers.get(table_id)
        return bool(writer and (writer.stuck or writer.message_id < (message_id or 0)))

    def our_writer(self, table_id: int) -> Writer | None:
        writer = self._writers.get(table_id)
        return writer if writer and writer.frame.ours else None

    async def load(self, table_id: int) -> Frame | None:
        """Return a table's newest frame, if the database allows."""
        with suppress(UnavailableError):
            return await lease.take(self._database, table_id)
        return None

    async def refresh(self, table_id: int) -> None:
        """Bring up to date a message that a crash, here or in another process, left behind."""
        known = self._writers.get(table_id)
        if table_id in self._refreshing or (known and known.attended):
            return
        self._refreshing.add(table_id)
        try:
            if frame := await self.load(table_id):
                await self.writer(frame).show()
        finally:
            self._refreshing.discard(table_id)

    async def finish_repost(self, table_id: int, message_id: int) -> None:
        if frame := await lease.take(self._database, table_id):
            await self.writer(frame).finish_repost(message_id)

    def note_chatter(self, channel_id: int) -> None:
        if writer := self._in_channel.get(channel_id):
            writer.messages_below += 1

    async def messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        found = await self._database.run_in_background(
            lambda tx: lifecycle.is_shown_in(tx, channel_id, message_ids), write=False
        )
        if found and (frame := await lease.take(self._database, found[0])):
            writer = self.writer(frame)
            writer.lose(found[1])
            await writer.show()

    async def place_deleted(self, guild_id: int, channel_id: int | None) -> None:
        """Settle and close the table of a channel, or with None those of a whole server."""
        found = await self._database.run_in_background(
            lambda tx: tables.open_in(tx, guild_id, channel_id), write=False
        )
        for table_id in found:
            await self.messages.abandon(table_id)
            self._writers.pop(table_id, None)


def _is_public(frame: Frame) -> bool:
    return frame.scene is not None and frame.scene.venue is Venue.PUBLIC_ANSWER
