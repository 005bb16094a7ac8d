"""`/healthz`: whether Discord's gateway, its API and the database answer."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from aiohttp import web

from bot.store import checks
from bot.store.database import Database
from bot.store.errors import BusyError, UnavailableError

FRESH_S = 2
_ANSWER_WITHIN_S = 4  # long enough to replace a stalled connection


class Probe:
    """However many ask at once, they share one look."""

    def __init__(
        self, ask_discord: Callable[[], Awaitable[dict[str, bool]]], database: Database
    ) -> None:
        self._ask_discord, self._database = ask_discord, database
        self._look: asyncio.Task[dict[str, bool]] | None = None
        self._looked_at = 0.0

    async def page(self) -> web.Response:
        if not self._look or (self._look.done() and time.monotonic() > self._looked_at + FRESH_S):
            self._look = asyncio.create_task(self._look_now())
        parts = await asyncio.shield(self._look)
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def _look_now(self) -> dict[str, bool]:
        parts, database = await asyncio.gather(self._ask_discord(), self._database_answers())
        self._looked_at = time.monotonic()
        return parts | {"database": database}

    async def _database_answers(self) -> bool:
        try:
            async with asyncio.timeout(_ANSWER_WITHIN_S):
                await self._database.run(checks.ping, write=False)
        except BusyError:
            pass  # it is answering the players, and a restart would not help them
        except (UnavailableError, TimeoutError):
            return False
        return True
