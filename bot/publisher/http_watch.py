"""Watch every call to Discord, beneath discord.py's own retries."""

from types import SimpleNamespace

import aiohttp
import discord

from bot import metrics
from bot.publisher.retries import TOO_OLD_TO_EDIT


def http_trace() -> aiohttp.TraceConfig:
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_on_response)
    trace.on_request_exception.append(_on_failure)
    return trace


async def _on_response(
    _session: aiohttp.ClientSession, _context: SimpleNamespace, call: aiohttp.TraceRequestEndParams
) -> None:
    response = call.response
    if response.status >= 400:
        metrics.api_errors.inc()
    # discord.py would sit this out five times over, when a new message is all that is needed.
    if response.status == 429 and response.content_type == "application/json":
        refusal = await response.json()
        if refusal.get("code") == TOO_OLD_TO_EDIT:
            raise discord.HTTPException(response, refusal)


async def _on_failure(
    _session: aiohttp.ClientSession,
    _context: SimpleNamespace,
    call: aiohttp.TraceRequestExceptionParams,
) -> None:
    if not isinstance(call.exception, discord.HTTPException):  # counted above
        metrics.api_errors.inc()
