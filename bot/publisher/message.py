"""A table's message in Discord, and the three routes that can write to it."""

from typing import Any

import discord

from bot.casino.table.frame import Frame
from bot.clock import now_ms
from bot.publisher.reply import DISCORD_ERRORS, NO_PINGS, Reply, Upload
from bot.render.components import table_view

_TOKEN_LIFE_MS = 14 * 60_000


class TableMessage:
    def __init__(self, client: discord.Client, frame: Frame) -> None:
        self._channel = client.get_partial_messageable(frame.channel_id)
        self._token: discord.Interaction | None = None
        self._token_message_id: int | None = None
        self._token_ends_ms = 0

    def remember(self, reply: Reply, message_id: int | None) -> None:
        """Keep an answered interaction: its edits need no permission and skip the global limit."""
        if not reply.interaction.response.is_done():
            return  # another process answered, perhaps with a private message of its own
        self._token, self._token_message_id = reply.interaction, message_id
        self._token_ends_ms = now_ms() + _TOKEN_LIFE_MS
        reply.interaction.message = None  # by far its largest part

    async def edit(
        self, message_id: int, frame: Frame, picture: Upload | None, reply: Reply | None
    ) -> None:
        """Edit by the cheapest route that works: the click's answer, a token, the channel."""
        view = table_view(frame, picture.name if picture else None)

        def content() -> dict[str, Any]:
            files = [picture.file()] if picture else []
            return {"view": view, "attachments": files, "allowed_mentions": NO_PINGS}

        if reply and reply.message_id == message_id:
            response = reply.interaction.response
            try:
                answered = await reply.first(lambda: response.edit_message(**content()))
            except DISCORD_ERRORS:
                answered = False
                await reply.defer()
            self.remember(reply, message_id)
            if answered:
                return
        if self._token and self._token_message_id == message_id and now_ms() < self._token_ends_ms:
            try:
                await self._token.edit_original_response(**content())
            except discord.HTTPException as error:
                if error.status not in (401, 403, 404):
                    raise
                self._token = None
            else:
                return
        await self._channel.get_partial_message(message_id).edit(**content())

    async def post(
        self, replacing: int, frame: Frame, picture: Upload | None, reply: Reply | None
    ) -> int:
        """Post the table anew, as a command's answer if there is one, and return its id."""
        view = table_view(frame, picture.name if picture else None)
        posted = 0

        def content() -> dict[str, Any]:
            files = [picture.file()] if picture else []
            return {"view": view, "files": files, "allowed_mentions": NO_PINGS}

        async def answer(command: discord.Interaction) -> None:
            nonlocal posted
            result = await command.response.send_message(**content())
            posted = result.message_id or (await command.original_response()).id

        asked = reply and (reply.is_command or not replacing)  # the latter by Play again
        if reply and asked and await reply.first(lambda: answer(reply.interaction)):
            self.remember(reply, posted)
            return posted
        # Discord drops a second post with the same nonce, which makes a retry safe.
        nonce = f"{frame.table_id ^ replacing:x}"
        return (await self._channel.send(nonce=nonce, **content())).id
