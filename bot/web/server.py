"""A small HTTP server that shares the bot's event loop, and so limits what a client may take."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError

log = logging.getLogger(__name__)
# Anyone can send a malformed request, and aiohttp would log a traceback for each.
log.addFilter(lambda r: not (r.exc_info and isinstance(r.exc_info[1], HttpProcessingError)))

Page = Callable[[], Awaitable[web.Response]]

MAX_CONNECTIONS = 128
_ADMITTED_AT_ONCE = 8  # so few that a prompt client is answered long before it is the oldest
CONNECTION_LIFE_S = 10
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class _Server(web.Server):
    def __init__(self, pages: Mapping[str, Page]) -> None:
        # With no lingering, a request's body is never read.
        super().__init__(self._answer, logger=log, access_log=None, lingering_time=0)
        self._pages = pages
        self._open: dict[web.RequestHandler, tuple[asyncio.Transport, asyncio.TimerHandle]] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        timer = asyncio.get_running_loop().call_later(CONNECTION_LIFE_S, self._hang_up, handler)
        self._open[handler] = transport, timer
        if len(self._open) > MAX_CONNECTIONS:
            # The oldest goes. Refusing the newest would let idlers fail the host's health check.
            self._hang_up(next(iter(self._open)))

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._hang_up(handler)

    def _hang_up(self, handler: web.RequestHandler) -> None:
        if handler in self._open:
            transport, timer = self._open.pop(handler)
            timer.cancel()
            transport.abort()

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        page = self._pages.get(request.path.rstrip("/"))
        if page is None:
            response = web.Response(status=404, text=f"Try {', '.join(self._pages)}.\n")
        elif request.method not in ("GET", "HEAD"):
            response = web.Response(status=405, headers={"Allow": "GET, HEAD"})
        else:
            response = await page()
        log.debug("Answered %.80r with %d.", request.path, response.status)
        response.headers.update(_HEADERS)
        response.force_close()  # one request each, so that none can queue up thousands
        return response


@asynccontextmanager
async def serving(pages: Mapping[str, Page], host: str, port: int) -> AsyncIterator[None]:
    """Answer GET for each path, on every interface if `host` is empty."""
    server, loop = _Server(pages), asyncio.get_running_loop()
    listener = await loop.create_server(server, host or None, port, backlog=_ADMITTED_AT_ONCE)
    try:
        for each in listener.sockets:
            with each.dup() as same:  # asyncio makes the kernel's queue that short too
                same.listen(socket.SOMAXCONN)
        yield
    finally:
        listener.close()
        server.pre_shutdown()
        await server.shutdown(timeout=0.1)
