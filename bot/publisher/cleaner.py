"""Delete the messages that have had their use: answered pings and a table's old copies."""

import asyncio
from contextlib import suppress

import discord

from bot.publisher.message import delete_by
from bot.publisher.reply import CALL_TIMEOUT_S, DISCORD_ERRORS
from bot.publisher.retries import is_outage
from bot.store import deletions
from bot.store.database import Database
from bot.store.deletions import Deletion
from bot.store.errors import UnavailableError


class Cleaner:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._in_hand: set[int] = set()

    async def delete(self, piece: Deletion, token: discord.Interaction | None = None) -> None:
        """If Discord or the database is down, the sweep brings it here again."""
        if piece.message_id in self._in_hand:
            return
        self._in_hand.add(piece.message_id)
        channel = self._client.get_partial_messageable(piece.channel_id)
        try:
            try:
                async with asyncio.timeout(CALL_TIMEOUT_S):
                    await channel.get_partial_message(piece.message_id).delete()
            except DISCORD_ERRORS as error:
                if is_outage(error):
                    return
                if token and isinstance(error, discord.Forbidden):
                    await delete_by(token)
            await self.spare(piece.message_id)
        finally:
            self._in_hand.discard(piece.message_id)

    async def spare(self, message_id: int) -> None:
        with suppress(UnavailableError):
            await self._database.run_in_background(lambda tx: deletions.remove(tx, message_id))
