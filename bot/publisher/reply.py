"""The answer to one interaction: acknowledged once, and in time whatever else is slow."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

import aiohttp
import discord

from bot import metrics
from bot.publisher.retries import (
    ALREADY_ANSWERED,
    ANSWERED_ELSEWHERE,
    CALL_TIMEOUT_S,
    DISCORD_ERRORS,
    NETWORK_ERRORS,
    describe,
)
from bot.render.layout import NO_PINGS, Upload, as_edit, as_post
from bot.text.language import language_for
from game.words import Phrase, phrase

log = logging.getLogger(__name__)

DEFER_AFTER_S = 1.5  # Discord allows three seconds, the network's time included
_GIVE_UP_AT_S, _ALLOWED_S = 2, 3
_MAX_CONTENT = 2_000

Content = Callable[[], dict[str, Any]]  # made anew for each try, since sending uses a file up


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        message = interaction.message
        self.message_id = message.id if message else None
        self.is_command = interaction.type is discord.InteractionType.application_command
        self.say = language_for(interaction.locale.value)
        private = message.flags if message and message.flags.ephemeral else None
        self.is_private_page = private is not None and not private.components_v2
        self.is_solo_hand = private is not None and private.components_v2
        self.acknowledged = False
        self.posted_id: int | None = None  # of a public solo hand that this answer made
        self._in_doubt = False  # whether a new message that got no reply has arrived
        self._arrived = monotonic()
        self._turn = asyncio.Lock()
        self._late: asyncio.Task[None] | None = None  # the loop holds tasks only weakly
        self._watchdog = asyncio.get_running_loop().call_later(DEFER_AFTER_S, self._run_late)

    def _run_late(self) -> None:
        self._late = asyncio.create_task(self.defer())

    async def first(self, respond: Callable[[], Awaitable[object]]) -> bool:
        """Make this the interaction's one direct response. Return False if it has had one.

        One that stalls is given up in time for a bare acknowledgement.
        """
        try:
            return await self._respond(
                respond, max(self._arrived + _GIVE_UP_AT_S - monotonic(), 0.5)
            )
        except TimeoutError:
            await self.defer()
            if not self.acknowledged:  # it could still land, on top of whatever is written next
                await asyncio.sleep(self._arrived + _ALLOWED_S - monotonic())
            raise

    async def _respond(self, respond: Callable[[], Awaitable[object]], within_s: float) -> bool:
        async with self._turn:
            if self.acknowledged:
                return False
            try:
                async with asyncio.timeout(within_s):
                    await respond()
            except discord.HTTPException as error:
                self.acknowledged = error.code in ANSWERED_ELSEWHERE
                raise
            self.acknowledged = True
            self._watchdog.cancel()
            metrics.answer_seconds.observe(monotonic() - self._arrived)
            return True

    async def defer(self) -> None:
        response = self.interaction.response
        await self._try(
            lambda: self._respond(lambda: response.defer(ephemeral=True), CALL_TIMEOUT_S)
        )

    async def post(self, content: Content) -> int | None:
        """Answer with a public message and return its id, unless it is too late for that."""
        posted = await self._create(content, private=False)
        return (await self.interaction.original_response()).id if posted == 0 else posted

    async def _create(self, content: Content, *, private: bool) -> int | None:
        """Make a new message the direct response, and return its id, or 0 if none is given.

        None means that it is not there. A request with no reply may have taken effect, and
        sending it again would double the message, so Discord is asked.
        """
        posted = None

        async def send() -> None:
            nonlocal posted
            result = await self.interaction.response.send_message(**content(), ephemeral=private)
            posted = result.message_id or 0

        if not self._in_doubt:
            try:
                await self.first(send)
            except DISCORD_ERRORS as error:
                if isinstance(error, discord.HTTPException) and error.code != ALREADY_ANSWERED:
                    raise
                self._in_doubt = True
        if self._in_doubt:
            posted = await self._find_response(private=private)
            self._in_doubt = False
        return posted

    async def _find_response(self, *, private: bool) -> int | None:
        """Return the id of the new message that stands as the direct response, if one does."""
        await self.defer()
        if self.interaction.response.is_done():  # that got in first
            return None
        with suppress(discord.NotFound):
            async with asyncio.timeout(CALL_TIMEOUT_S):
                message = await self.interaction.original_response()
            is_new = message.id != self.message_id and not message.flags.loading
            return message.id if is_new and message.flags.ephemeral == private else None
        return None

    async def _follow_up(self, content: Content, *, private: bool) -> None:
        """Send a further message, at most once: it has no nonce, and cannot be looked for."""
        try:
            async with asyncio.timeout(CALL_TIMEOUT_S):
                await self.interaction.followup.send(**content(), ephemeral=private)
        except aiohttp.ClientConnectorError:  # it never left
            raise
        except NETWORK_ERRORS as error:
            log.warning("An answer may not have arrived: %s", describe(error))

    async def _edit(self, content: Content) -> None:
        """Rewrite the message that was clicked, or a command's deferred response."""
        if not await self.first(lambda: self.interaction.response.edit_message(**content())):
            async with asyncio.timeout(CALL_TIMEOUT_S):
                await self.interaction.edit_original_response(**content())

    async def close(self) -> None:
        """Acknowledge the interaction if nothing has, and let go of what it no longer needs."""
        if not self.acknowledged:
            await self.defer()
        self._watchdog.cancel()
        # A table keeps its last interaction, for the token. With a message on each, a thousand
        # tables gave the garbage collector pauses of 400 ms.
        self.interaction.message = None

    async def tell(
        self,
        text: str | Phrase,
        view: discord.ui.View | None = None,
        *,
        upload: Upload | None = None,
    ) -> None:
        """Answer privately, in several messages if one is too small."""
        *earlier, last = _split(self.say.value(text))
        for part in earlier:
            if not await self._send(part, None, None):
                return
        await self._send(last, view, upload)

    async def publish(self, text: str, upload: Upload | None = None) -> None:
        """Answer a click for the whole channel to see."""
        await self._send(text, None, upload, private=False)

    async def _send(
        self,
        text: str,
        view: discord.ui.View | None,
        upload: Upload | None,
        *,
        private: bool = True,
    ) -> bool:
        def content() -> dict[str, Any]:
            options: dict[str, Any] = {"content": text, "allowed_mentions": NO_PINGS}
            options |= {"view": view} if view and view.to_components() else {}
            return options | ({"file": upload.file()} if upload else {})

        async def send() -> None:
            if await self._create(content, private=private) is None:
                await self._follow_up(content, private=private)

        if await self._try(send):
            return True
        if upload is None:
            return False
        missing = self.say(
            "I couldn't attach `{name}` here. Try another channel.", name=upload.name
        )
        return await self._send(f"{text}\n-# {missing}", view, None, private=private)

    async def revise(
        self,
        words: str | Phrase,
        view: discord.ui.View | None = None,
        *,
        upload: Upload | None = None,
    ) -> None:
        """Replace the private message whose button was clicked."""
        text = self.say.value(words)

        def content() -> dict[str, Any]:
            return {"content": text, **as_edit(view, upload)}

        if len(text) > _MAX_CONTENT:
            await self.tell(text, view, upload=upload)
        else:
            await self._try(lambda: self._edit(content))

    async def page(
        self,
        words: str | Phrase,
        view: discord.ui.View | None = None,
        *,
        upload: Upload | None = None,
    ) -> None:
        """Answer privately, in place of the private page that was clicked if there is one."""
        await (self.revise if self.is_private_page else self.tell)(words, view, upload=upload)

    async def show(
        self, view: discord.ui.LayoutView, upload: Upload | None, *, in_public: bool = False
    ) -> bool:
        """Answer with a solo hand, in place of any private message or public hand clicked."""

        def edited() -> dict[str, Any]:
            cleared = {"content": None} if self.is_private_page else {}
            return as_edit(view, upload) | cleared

        new = partial(as_post, view, upload)

        async def send() -> None:
            if in_public and self.is_command:
                self.posted_id = await self.post(new)
                if not self.posted_id:  # it was too late for a public answer
                    await self._edit(edited)
            elif in_public or self.is_private_page or self.is_solo_hand:
                await self._edit(edited)
            elif await self._create(new, private=True) is None:
                await (
                    self._edit(edited) if self.is_command else self._follow_up(new, private=True)
                )

        return await self._try(send)

    async def ask(self, modal: discord.ui.Modal) -> None:
        async def show() -> None:
            if not await self.first(lambda: self.interaction.response.send_modal(modal)):
                await self.tell(phrase("That took me too long. Please click again."))

        await self._try(show)

    async def _try(self, send: Callable[[], Awaitable[object]]) -> bool:
        """Send, once more if the connection drops. A lost answer never undoes a move."""
        try:
            try:
                await send()
            except NETWORK_ERRORS:
                await send()
        except DISCORD_ERRORS as error:
            if getattr(error, "code", None) not in ANSWERED_ELSEWHERE:
                log.warning("Could not answer an interaction: %s", describe(error))
            return False
        except RuntimeError:  # aiohttp's, once the client has stopped
            if not self.interaction.client.is_closed():
                raise
            return False
        return True


def _split(text: str) -> list[str]:
    parts = [""]
    for line in text.split("\n"):
        if len(parts[-1]) + len(line) >= _MAX_CONTENT:
            parts.append("")
        parts[-1] += line + "\n"
    return [part.strip() for part in parts if part.strip()]
