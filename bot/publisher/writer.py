"""The one writer of one table's message: one edit in flight, always of the newest state."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import discord

from bot.casino.table import lifecycle
from bot.casino.table.frame import LEASE_MS, Frame
from bot.clock import now_ms, running_clock
from bot.publisher.message import TableMessage
from bot.publisher.painter import Painter
from bot.publisher.reply import DISCORD_ERRORS, Reply, describe
from bot.store import tables
from bot.store.database import Database
from bot.store.errors import UnavailableError
from bot.tasks import Tasks
from game.errors import NewerStateError

log = logging.getLogger(__name__)

RETRY_AFTER_S = (0.5, 1, 2, 4, 8, 16, 32)
_MOST_EXCUSES = 4
_WRITE_TIMEOUT_S = 40  # past discord.py's own five tries
_RENEW_MS = 1_000
_LANDING_MS = 1_500  # a request that we give up on may still be on its way
_CHANNEL_GONE = (10003, 10004)
_NEEDS_NEW_MESSAGE = (10008, 30046, 50083)  # deleted, too old to edit, in an archived thread
_PICTURE_REFUSED = (40005, 50013, 50035)


@dataclass(frozen=True, slots=True)
class Studio:
    """What all writers share."""

    client: discord.Client
    database: Database
    painter: Painter
    tasks: Tasks
    shown: dict[int, tuple[int, int]]  # message and version by table, waiting to be stored
    retire: Callable[[int], object]

    async def claim(self, table_id: int) -> Frame | None:
        now = running_clock()
        with suppress(NewerStateError):  # its own release shows it
            return await self.database.run_in_background(
                lambda tx: lifecycle.lease(tx, table_id, now())
            )
        return None


class Writer:
    def __init__(self, studio: Studio, frame: Frame) -> None:
        self._studio = studio
        self._message = TableMessage(studio.client, frame)
        self._turn = asyncio.Lock()
        self._retry: asyncio.TimerHandle | None = None
        self._failures = self._excuses = 0
        self._with_picture = True
        self._unusable: int | None = None  # a message that must be replaced
        self.frame = frame
        self.message_id = frame.message_id
        self._shown = studio.shown.get(frame.table_id, (frame.message_id, frame.shown_version))

    @property
    def behind(self) -> bool:
        return self._needs_post or self._shown != (self.message_id, self.frame.version)

    @property
    def _needs_post(self) -> bool:
        return self.message_id in (None, self._unusable)

    @property
    def attended(self) -> bool:
        """Whether it is writing, will try again, or has rightly given up."""
        return self._turn.locked() or self._retry is not None or self._failures > 0

    @property
    def stuck(self) -> bool:
        return self._failures > 0 and not self._turn.locked()

    def excuses_a_timeout(self) -> bool:
        """Nobody can play a hand that we failed to show, but the table must settle in the end."""
        if not (self.behind and self.frame.ours):
            return False
        self._excuses += 1
        return self._excuses <= _MOST_EXCUSES

    def offer(self, frame: Frame) -> None:
        if (frame.version, frame.lease_ends_ms) >= (self.frame.version, self.frame.lease_ends_ms):
            self.frame = frame
        self.message_id = max(self.message_id or 0, frame.message_id or 0) or None

    def lose(self, message_id: int | None) -> None:
        self._unusable = max(self._unusable or 0, message_id or 0)

    async def show(self, reply: Reply | None = None) -> None:
        if self._turn.locked():
            # The writer at work will catch up once, with whatever is newest by then.
            if reply:
                await reply.defer()
                self._message.remember(reply, reply.message_id)
            return
        async with self._turn:
            self._failures, self._with_picture = 0, True
            await self._catch_up(reply)

    async def bring_down(self, command: Reply) -> bool:
        """See that the table is posted below a command, and say whether it is."""

        def done() -> bool:
            return (self.message_id or 0) > command.interaction.id

        async with self._turn:
            if not self.frame.ours:  # the holder has this command too, unless it has died
                await asyncio.sleep(self._lease_left_ms / 1000 + 0.05)
                await self._claim()
            if self.frame.ours and not done():
                self._failures, self._with_picture, unusable = 0, True, self._unusable
                self.lose(self.message_id)
                await self._catch_up(command)
                if not done():
                    self._unusable = unusable  # the old message must serve after all
            else:
                await self._catch_up()  # with any click that found us busy
        return done()

    async def _catch_up(self, reply: Reply | None = None, *, patient: bool = True) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None
        while self.behind:
            aimed_at = self.message_id
            try:
                if not await self._holds_claim():
                    # If the holder still has it after this wait, it has seen this state too.
                    if patient:
                        self._retry_in(self._lease_left_ms / 1000 + 0.05, False)
                    break
                await self._write(reply)
                self._failures = self._excuses = 0
            except (*DISCORD_ERRORS, UnavailableError) as error:
                if not await self._recover(error, aimed_at):
                    break
            reply = None
        if self.frame.closed and not self._retry:
            if self._failures:
                await self._abandon()
            self._studio.retire(self.frame.table_id)

    @property
    def _lease_left_ms(self) -> int:
        return self.frame.lease_ends_ms - now_ms()

    async def _holds_claim(self) -> bool:
        if self._lease_left_ms < LEASE_MS - _RENEW_MS or self._failures:
            await self._claim()
        return self.frame.ours

    async def _claim(self) -> None:
        if frame := await self._studio.claim(self.frame.table_id):
            self.offer(frame)

    @asynccontextmanager
    async def _while_claimed(self) -> AsyncIterator[None]:
        """Renew the claim during a write, and stop the write if the claim is running out."""

        def time_left_s() -> float:
            return (self._lease_left_ms - _LANDING_MS) / 1000 if self.frame.ours else 0

        async def renew() -> None:
            while True:
                await asyncio.sleep(_RENEW_MS / 1000)
                with suppress(UnavailableError):
                    await self._claim()
                if not limit.expired():
                    limit.reschedule(asyncio.get_running_loop().time() + time_left_s())

        async with asyncio.timeout(_WRITE_TIMEOUT_S), asyncio.timeout(time_left_s()) as limit:
            renewing = asyncio.create_task(renew())
            try:
                yield
            finally:
                renewing.cancel()

    async def _write(self, reply: Reply | None) -> None:
        frame, old_id, needs_post = self.frame, self.message_id, self._needs_post
        # When moves are queueing, the time that a picture takes is better spent on them.
        draw = self._with_picture and not self._studio.database.is_strained
        async with self._while_claimed():
            picture = await self._studio.painter.table(frame) if draw else None
            if old_id and not needs_post:
                await self._message.edit(old_id, frame, picture, reply)
                self._note_shown(old_id, frame)
                return
            new_id = await self._message.post(old_id, frame, picture, reply)
        self.message_id = max(self.message_id or 0, new_id)
        self._note_shown(new_id, frame)
        note = {frame.table_id: (new_id, frame.version)}
        with suppress(UnavailableError):  # then the sweep stores it
            await self._studio.database.run(lambda tx: tables.note_shown(tx, note))
        if old_id:
            await self._message.delete(old_id)

    def _note_shown(self, message_id: int, frame: Frame) -> None:
        self._shown = self._studio.shown[frame.table_id] = message_id, frame.version

    async def _recover(self, error: Exception, message_id: int | None) -> bool:
        """Deal with a failed write, and say whether to try again at once."""
        code, status = getattr(error, "code", 0), getattr(error, "status", 500)
        self._failures += 1
        may_retry = self._failures <= len(RETRY_AFTER_S)
        if code in _CHANNEL_GONE:
            await self._abandon()
            self._studio.retire(self.frame.table_id)
            return False
        if may_retry and code in _NEEDS_NEW_MESSAGE and not self.frame.closed:
            self.lose(message_id)
            return True
        if may_retry and code in _PICTURE_REFUSED and self._with_picture:
            self._with_picture = False
            return True
        if may_retry and (status == 429 or status >= 500 or code in (10062, 40060)):
            self._retry_in(getattr(error, "retry_after", RETRY_AFTER_S[self._failures - 1]), True)
        else:
            # Refused requests count towards a ban, so wait for the next click or change.
            log.warning("Cannot show table %d: %s", self.frame.table_id, describe(error))
        return False

    def _retry_in(self, delay_s: float, patient: bool) -> None:
        async def retry() -> None:
            async with self._turn:
                await self._catch_up(patient=patient)

        loop = asyncio.get_running_loop()
        self._retry = loop.call_later(delay_s, lambda: self._studio.tasks.spawn(retry()))

    async def _abandon(self) -> None:
        table_id, now = self.frame.table_id, now_ms()
        self._studio.shown.pop(table_id, None)
        with suppress(
            UnavailableError, NewerStateError
        ):  # the sweep finds it behind, and we come here again
            await self._studio.database.run_in_background(
                lambda tx: lifecycle.abandon(tx, table_id, now)
            )
