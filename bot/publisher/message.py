"""A table's message in Discord, and the routes that can write to it."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord

from bot.casino.table.frame import Frame
from bot.clock import now_ms
from bot.publisher.reply import Reply
from bot.publisher.retries import CALL_TIMEOUT_S, DISCORD_ERRORS, is_outage
from bot.render import components
from bot.render.layout import Upload, as_edit, as_post

_TOKEN_LIFE_MS = 14 * 60_000
_TOKEN_IS_DEAD = (10015, 50027)


class _Token(NamedTuple):
    """An answered interaction: it needs no access to the channel, and skips the global limit."""

    interaction: discord.Interaction
    message_id: int | None  # the one that it can edit
    ends_ms: int


class TableMessage:
    def __init__(self, client: discord.Client, frame: Frame) -> None:
        self._channel = client.get_partial_messageable(frame.channel_id)
        self._token: _Token | None = None

    def remember(self, reply: Reply, message_id: int | None) -> None:
        if not reply.interaction.response.is_done():
            return  # another process answered, perhaps with a private message of its own
        self._token = _Token(reply.interaction, message_id, now_ms() + _TOKEN_LIFE_MS)

    @property
    def _live_token(self) -> _Token | None:
        return self._token if self._token and now_ms() < self._token.ends_ms else None

    def token_for(self, message_id: int) -> discord.Interaction | None:
        token = self._live_token
        return token.interaction if token and token.message_id == message_id else None

    async def edit(
        self, message_id: int, frame: Frame, picture: Upload | None, reply: Reply | None
    ) -> None:
        """Edit by the cheapest route that works: the click's answer, a token, the channel."""
        content = partial(as_edit, components.table(frame, picture), picture)
        if reply and reply.message_id == message_id:
            try:
                answered = await reply.first(
                    lambda: reply.interaction.response.edit_message(**content())
                )
            except DISCORD_ERRORS as error:
                if picture and not reply.acknowledged and not is_outage(error):
                    raise  # the click can still be answered, in text
                answered = False
                await reply.defer()
            self.remember(reply, message_id)
            if answered:
                return
        if token := self.token_for(message_id):
            try:
                await token.edit_original_response(**content())
            except discord.HTTPException as error:
                if error.code not in _TOKEN_IS_DEAD and error.status not in (401, 403):
                    raise
                self._token = None
            else:
                return
        await self._channel.get_partial_message(message_id).edit(**content())

    async def post(
        self, replacing: int, frame: Frame, picture: Upload | None, reply: Reply | None
    ) -> int:
        """Post the table anew, as the answer to whatever asked for it, and return its id."""
        content = partial(as_post, components.table(frame, picture), picture)
        asked = reply and (reply.is_command or not replacing)  # the latter by Play again
        if reply and asked and (posted := await reply.post(content)):
            self.remember(reply, posted)
            return posted
        try:
            # Discord drops a second post with the same nonce, which makes a retry safe.
            return (
                await self._channel.send(nonce=f"{frame.table_id ^ replacing:x}", **content())
            ).id
        except discord.Forbidden as refusal:
            # With no bot user in the server there is no access to any channel.
            if not (token := self._live_token) or refusal.code != 50001:
                raise
            message = await token.interaction.followup.send(wait=True, **content())
            return int(message.id)


async def delete_by(token: discord.Interaction) -> None:
    with suppress(*DISCORD_ERRORS):
        async with asyncio.timeout(CALL_TIMEOUT_S):
            await token.delete_original_response()
