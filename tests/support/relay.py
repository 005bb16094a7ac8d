"""A TCP relay on loopback, which can go silent as a network does."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, target_port, delay_s=0):
        self._target_port, self.delay_s = target_port, delay_s
        self._open, self._stalled = set(), set()
        self.sent = []  # each piece that a client sent
        self.stall_after = None  # bytes that, once passed on, silence their connection

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for end in self._open:
            end.transport.abort()
        await asyncio.sleep(0)

    def stall_open_connections(self):
        """Drop all that they carry from now on, their closing included."""
        self._stalled |= self._open

    async def _carry(self, from_client, client):
        from_target, target = await asyncio.open_connection("127.0.0.1", self._target_port)
        self._open |= {client, target}

        async def pipe(source, sink):
            with suppress(OSError):
                while data := await source.read(65_536):
                    if self.delay_s:
                        await asyncio.sleep(self.delay_s)
                    if sink not in self._stalled:
                        sink.write(data)
                    if sink is target:
                        self.sent.append(data)
                        if self.stall_after and self.stall_after in data:
                            self.stall_after = None
                            self._stalled |= {client, target}
            if sink not in self._stalled:
                sink.close()

        await asyncio.gather(pipe(from_client, target), pipe(from_target, client))
