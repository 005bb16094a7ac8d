"""Which version each message shows. Storing this in batches keeps a click to one commit."""

from contextlib import suppress
from typing import NamedTuple

from bot.casino.table import lifecycle
from bot.clock import now_ms
from bot.store import tables
from bot.store.database import Database
from bot.store.errors import UnavailableError
from game.errors import NewerStateError


class Shown(NamedTuple):
    message_id: int
    version: int


class Progress:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.unstored: dict[int, Shown] = {}  # by table

    async def store(self) -> None:
        if batch := dict(self.unstored):
            await self._database.run_in_background(lambda tx: tables.note_shown(tx, batch))
        for table_id, stored in batch.items():
            if self.unstored.get(table_id) == stored:
                del self.unstored[table_id]

    async def store_now(self, table_id: int, shown: Shown) -> None:
        with suppress(UnavailableError):  # then the sweep stores it
            await self._database.run(lambda tx: tables.note_shown(tx, {table_id: shown}))

    async def abandon(self, table_id: int) -> None:
        """Settle and close a table that has nowhere left to be shown."""
        now = now_ms()
        self.unstored.pop(table_id, None)
        with suppress(NewerStateError):
            await self._database.run_in_background(lambda tx: lifecycle.abandon(tx, table_id, now))
