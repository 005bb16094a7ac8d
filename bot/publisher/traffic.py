"""Watch every call to Discord from beneath discord.py, and keep to the global rate limit.

discord.py must never see a global 429: it bars all calls while it sleeps that off, and if the
sleeping call is cancelled, as any of ours may be, it never lifts the bar. Its own
`max_ratelimit_timeout` is no help, since that refuses calls to a bucket that has room.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Mapping

import aiohttp
import discord

from bot import metrics
from bot.publisher.retries import TOO_OLD_TO_EDIT

_PER_SECOND = 45  # Discord allows 50, as it counts them on arrival
_LONGEST_WAIT_S = 5  # past this, the caller is told when to come back


class Traffic:
    def __init__(self) -> None:
        self.worked_at = -math.inf  # when a call with the bot's token last did, unless one failed
        self._barred_until = -math.inf
        self._starts = deque([-math.inf] * _PER_SECOND, maxlen=_PER_SECOND)
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._on_start)
        self.trace.on_request_end.append(self._on_response)
        self.trace.on_request_exception.append(self._on_failure)

    async def _on_start(
        self, _session: object, _context: object, call: aiohttp.TraceRequestStartParams
    ) -> None:
        """Hold a call until the global limit has room. Answers to interactions are exempt."""
        while _has_our_token(call.headers):
            now = time.monotonic()
            start = max(now, self._barred_until, self._starts[0] + 1)
            if start - now > _LONGEST_WAIT_S:
                raise discord.RateLimited(start - now)
            self._starts.append(start)
            await asyncio.sleep(start - now)
            if self._barred_until <= start:  # or else a 429 came meanwhile
                return

    async def _on_response(
        self, _session: object, _context: object, call: aiohttp.TraceRequestEndParams
    ) -> None:
        response, ours = call.response, _has_our_token(call.headers)
        if response.status >= 400:
            metrics.api_errors.inc()
        if ours:
            self.worked_at = time.monotonic() if response.ok else -math.inf
        if response.status != 429 or response.content_type != "application/json":
            return
        refusal = await response.json()
        wait_s, is_global = refusal.get("retry_after", 0), refusal.get("global")
        if refusal.get("code") == TOO_OLD_TO_EDIT:  # a new message mends this, with no wait
            raise discord.HTTPException(response, refusal)
        if ours and is_global:
            self._barred_until = max(self._barred_until, time.monotonic() + wait_s)
        if ours and (is_global or wait_s > _LONGEST_WAIT_S):
            raise discord.RateLimited(wait_s)

    async def _on_failure(
        self, _session: object, _context: object, call: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if not isinstance(call.exception, discord.DiscordException):  # counted above
            metrics.api_errors.inc()
        if _has_our_token(call.headers):
            self.worked_at = -math.inf


def _has_our_token(headers: Mapping[str, str]) -> bool:
    return "Authorization" in headers
