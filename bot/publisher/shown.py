"""Which message shows each table, and which version. Batching this keeps a click to one commit."""

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

import discord

from bot.casino.table import lifecycle, reposts
from bot.casino.table.frame import Frame
from bot.clock import now_ms
from bot.publisher.message import delete_by
from bot.store import chores, deletions, tables
from bot.store.chores import Chore
from bot.store.database import Database
from bot.store.deletions import Deletion
from bot.store.errors import UnavailableError
from bot.store.transaction import Transaction
from game.errors import NewerStateError

_AT_ONCE = 100  # each holds up its table's clicks until the commit


class Shown(NamedTuple):
    message_id: int
    version: int


class Messages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.unstored: dict[int, Shown] = {}  # by table
        self._earlier: dict[int, Shown] = {}

    def has_shown(self, table_id: int, version: int) -> bool:
        return table_id in self.unstored and self.unstored[table_id].version >= version

    async def store_the_quiet(self) -> None:
        """Store those that have not changed since this was last called. The rest soon will."""
        earlier, self._earlier = self._earlier, dict(self.unstored)
        await self._store([each for each in earlier.items() if each in self.unstored.items()])

    async def store_all(self) -> None:
        await self._store(list(self.unstored.items()))

    async def _store(self, shown: list[tuple[int, Shown]]) -> None:
        waiting = iter(shown)
        while batch := dict(islice(waiting, _AT_ONCE)):
            await self._database.run_in_background(partial(tables.note_shown, shown=batch))
            for table_id, stored in batch.items():
                if self.unstored.get(table_id) == stored:
                    del self.unstored[table_id]

    async def begin_repost(self, table_id: int, message_id: int) -> bool:
        now = now_ms()
        with suppress(UnavailableError, NewerStateError):
            return await self._database.run(lambda tx: reposts.begin(tx, table_id, message_id, now))
        return False

    async def give_up_repost(self, message_id: int) -> None:
        with suppress(UnavailableError):  # then its chore tries the repost again
            await self._database.run_in_background(lambda tx: deletions.remove(tx, message_id))

    async def note_posted(
        self, frame: Frame, shown: Shown, *, replacing: int, token: discord.Interaction | None
    ) -> None:
        """Store a new message at once, and delete the one that it replaces."""
        old = Deletion(replacing, frame.table_id, frame.guild_id, frame.channel_id)

        def note(tx: Transaction) -> None:
            tables.note_shown(tx, {frame.table_id: shown})
            chores.ask_if_it_recurs(tx, Chore(chores.Kind.LOBBY, frame.channel_id, frame.guild_id))
            if replacing:
                deletions.add(tx, old)

        with suppress(UnavailableError):  # then the sweep stores it
            await self._database.run(note)
        if token:  # which works even where the bot has no access to the channel
            await delete_by(token)

    async def abandon(self, table_id: int) -> None:
        """Settle and close a table that has nowhere left to be shown."""
        now = now_ms()
        self.unstored.pop(table_id, None)
        with suppress(NewerStateError):
            await self._database.run_in_background(lambda tx: lifecycle.abandon(tx, table_id, now))
