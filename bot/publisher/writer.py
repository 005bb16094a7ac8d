"""The one writer of one table's message: one edit in flight, always of the newest state."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from bot.casino.table.frame import Frame
from bot.clock import now_ms
from bot.publisher import retries, reveal
from bot.publisher.lease import Lease
from bot.publisher.message import TableMessage
from bot.publisher.painter import Painter
from bot.publisher.reply import Reply
from bot.publisher.retries import DISCORD_ERRORS, Remedy, describe
from bot.publisher.shown import Messages, Shown
from bot.scheduler import Scheduler
from bot.store.errors import UnavailableError

log = logging.getLogger(__name__)

_IN_TEXT_MS = 60_000  # after a picture fails, before the next is tried
_BURIED_BY, _REST_MS = 8, 15_000  # so many messages bring a table down, but only so often


class Writer:
    def __init__(
        self,
        lease: Lease,
        message: TableMessage,
        painter: Painter,
        messages: Messages,
        scheduler: Scheduler,
        on_done: Callable[[], object],
    ) -> None:
        self._lease, self._message, self._painter = lease, message, painter
        self._messages, self._scheduler, self._on_done = messages, scheduler, on_done
        self._turn = asyncio.Lock()
        self._retry_key = "rewrite", self.frame.table_id
        self.messages_below = 0  # which are only counted, never read
        self._lifted_ms = 0
        self._revealed = 0  # the last version whose reveal was begun
        self._failures = 0
        self._drew = False
        self._in_text_since_ms = 0
        self._on_trial = False  # a post is being tried in place of an edit that was refused
        self.recovered_ms = 0  # when it last caught up after failing
        self._unusable = 0  # a message that must be replaced
        stored = Shown(self.frame.message_id or 0, self.frame.shown_version)
        self._shown = messages.unstored.get(self.frame.table_id, stored)

    @property
    def frame(self) -> Frame:
        return self._lease.frame

    @property
    def message_id(self) -> int:
        """The newest message that shows the table, or 0."""
        return max(self._shown.message_id, self.frame.message_id or 0)

    @property
    def behind(self) -> bool:
        outdated = self._shown != (self.message_id, self.frame.version)
        return self._needs_post or outdated or self._lease.lapsed

    @property
    def _needs_post(self) -> bool:
        return self.message_id in (0, self._unusable)

    @property
    def _will_retry(self) -> bool:
        return self._scheduler.when(self._retry_key) is not None

    @property
    def attended(self) -> bool:
        """Whether it is writing, will try again, or has rightly given up."""
        return self._turn.locked() or self._will_retry or self._failures > 0

    @property
    def gave_up(self) -> bool:
        return self.stuck and not self._will_retry

    @property
    def stuck(self) -> bool:
        return self._failures > 0 and not self._turn.locked()

    def offer(self, frame: Frame) -> None:
        self._lease.offer(frame)

    def lose(self, message_id: int) -> None:
        self._unusable = max(self._unusable, message_id)

    async def show(self, reply: Reply | None = None, *, may_repost: bool = False) -> None:
        if self._turn.locked():
            # The writer at work will catch up once, with whatever is newest by then.
            if reply:
                await reply.defer()
                self._message.remember(reply, reply.message_id)
            return
        async with self._turn:
            self.recovered_ms = now_ms() if self._failures else self.recovered_ms
            self._failures = 0
            if may_repost and await self._should_repost():
                if reply:
                    await reply.defer()
                    self._message.remember(reply, reply.message_id)
                await self._repost()
            else:
                await self._catch_up(reply)

    async def _should_repost(self) -> bool:
        frame = self.frame
        buried = self.messages_below >= _BURIED_BY and abs(now_ms() - self._lifted_ms) >= _REST_MS
        if frame.closed or not frame.ours or not buried:
            return False
        self.messages_below, self._lifted_ms = 0, now_ms()
        return await self._messages.begin_repost(frame.table_id, self.message_id)

    async def finish_repost(self, message_id: int) -> None:
        """Take up one that a crash interrupted. Its nonce finds any post that was made."""
        async with self._turn:
            if message_id == self.message_id and await self._lease.renew():
                await self._repost()

    async def _repost(self, command: Reply | None = None) -> None:
        old_id, unusable = self.message_id, self._unusable
        self._failures = 0
        if not self.frame.closed or not old_id:
            self.lose(old_id)
            await self._catch_up(command)
        if self.message_id == old_id:  # the old message must serve after all
            self._unusable = unusable
            await self._messages.give_up_repost(old_id)
            await self._catch_up()

    async def bring_down(self, command: Reply) -> bool:
        """See that the table is posted below a command, and say whether it is."""

        def done() -> bool:
            return self.message_id > command.interaction.id

        async with self._turn:
            if not self.frame.ours:  # the holder has this command too, unless it has died
                await asyncio.sleep(self._lease.free_in_s)
                await self._lease.renew()
            if self.frame.ours and not done():
                await self._repost(command)
            else:
                await self._catch_up()  # with any click that found us busy
        return done()

    async def _catch_up(self, reply: Reply | None = None, *, patient: bool = True) -> None:
        self._scheduler.cancel(self._retry_key)
        while self.behind:
            aimed_at = 0 if self._needs_post else self.message_id
            try:
                if not await self._holds_lease():
                    # If the holder still has it after this wait, it has seen this state too.
                    if patient:
                        self._retry_in(self._lease.free_in_s, patient=False)
                    break
                await self._write(reply)
            except (*DISCORD_ERRORS, UnavailableError) as error:
                if not await self._recover(error, aimed_at):
                    break
            else:
                self.recovered_ms = now_ms() if self._failures else self.recovered_ms
                self._failures, self._on_trial, reply = 0, False, None
        if self.frame.closed and not self._will_retry:
            if self._failures:
                await self._abandon()
            self._on_done()

    async def _holds_lease(self) -> bool:
        if self._lease.is_fresh and not self._failures:
            return self.frame.ours
        return await self._lease.renew()

    async def _write(self, reply: Reply | None) -> None:
        frame, old_id, needs_post = self.frame, self.message_id, self._needs_post
        old_token = self._message.token_for(old_id) if needs_post else None
        first = None
        if not needs_post and self._revealed < frame.version:  # a retry goes straight to the result
            self._revealed, first = frame.version, reveal.first_half(frame, self._painter)

        async def send() -> int:
            in_text = abs(now_ms() - self._in_text_since_ms) < _IN_TEXT_MS
            picture = None if in_text else await self._painter.table(first or frame)
            self._drew = picture is not None
            if needs_post:
                return await self._message.post(old_id, frame, picture, reply)
            await self._message.edit(old_id, first or frame, picture, reply)
            return old_id

        new_id = await self._lease.hold_during(send)
        if first:  # the message is still behind, so the result is written next
            await reveal.pause()
            return
        if not needs_post:
            self._note_shown(old_id, frame)
            return
        if new_id <= old_id:  # ids should only grow; if they don't, posting again would never end
            new_id, self._unusable = old_id, 0
        self._note_shown(new_id, frame)
        self.messages_below, self._lifted_ms = 0, now_ms()
        await self._messages.note_posted(frame, self._shown, replacing=old_id, token=old_token)

    def _note_shown(self, message_id: int, frame: Frame) -> None:
        self._shown = self._messages.unstored[frame.table_id] = Shown(message_id, frame.version)

    async def _recover(self, error: Exception, edited_id: int) -> bool:
        """Deal with a failed edit, or with 0 a failed post. Say whether to try again at once."""
        self._failures += 1
        may_post = bool(edited_id) and not self.frame.closed
        remedy = retries.remedy(error, self._failures, with_picture=self._drew, may_post=may_post)
        if self._on_trial and remedy is not Remedy.DROP_PICTURE:
            self._unusable, self._on_trial = 0, False  # so a click can still redraw the old one
        match remedy:
            case Remedy.CLOSE_TABLE:
                await self._abandon()
                self._on_done()
            case Remedy.POST_ANEW | Remedy.TRY_A_POST:
                self.lose(edited_id)
                self._on_trial = remedy is Remedy.TRY_A_POST
            case Remedy.DROP_PICTURE:
                self._in_text_since_ms = now_ms()
            case Remedy.WAIT:
                self._retry_in(retries.delay_s(error, self._failures), patient=True)
            case Remedy.GIVE_UP:
                log.warning("Cannot show table %d: %s", self.frame.table_id, describe(error))
        return remedy in (Remedy.POST_ANEW, Remedy.TRY_A_POST, Remedy.DROP_PICTURE)

    def _retry_in(self, delay_s: float, *, patient: bool) -> None:
        async def retry() -> None:
            async with self._turn:
                await self._catch_up(patient=patient)

        self._scheduler.after(self._retry_key, delay_s, retry)

    async def _abandon(self) -> None:
        with suppress(UnavailableError):  # then the sweep finds it behind, and we come here again
            await self._messages.abandon(self.frame.table_id)
