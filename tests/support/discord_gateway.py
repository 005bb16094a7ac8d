"""The loopback Discord's gateway. Like the real one, it lets two processes share a shard."""

import asyncio
import json
from contextlib import suppress
from itertools import count

import orjson
from aiohttp import WSMsgType, web

from tests.support import discord_payloads as payloads


class Gateway:
    def __init__(self, guilds, guild_payload):
        self.url = None
        self._guilds, self._guild_payload = guilds, guild_payload
        self._sessions = {}  # socket -> shard and shard count
        self._sequence = count(1)
        self._outbox = asyncio.Queue()
        self.logins = 0
        self.silent = False
        self.refusing = False

    async def handle(self, request):
        if self.refusing:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, **json.loads(frame.data))
        self._sessions.pop(socket, None)
        return socket

    async def _receive(self, socket, op, d):
        if self.silent:
            return
        if op == 1:
            await socket.send_json({"op": 11})
        elif op == 2:
            shard = tuple(d.get("shard", (0, 1)))
            guilds = [guild for guild in self._guilds if (guild >> 22) % shard[1] == shard[0]]
            ready = {
                "user": payloads.user(payloads.BOT_ID),
                "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
                "session_id": json.dumps(shard),
                "resume_gateway_url": self.url,
                "shard": shard,
                "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
            }
            await socket.send_str(self._event("READY", ready))
            for guild in guilds:
                await socket.send_str(self._event("GUILD_CREATE", self._guild_payload(guild)))
            self._sessions[socket] = shard
            self.logins += 1
        elif op == 6:
            await socket.send_str(self._event("RESUMED", {}))
            self._sessions[socket] = tuple(json.loads(d["session_id"]))
            self.logins += 1

    def _event(self, name, data):
        return orjson.dumps({"op": 0, "t": name, "s": next(self._sequence), "d": data}).decode()

    def dispatch(self, guild_id, name, data):
        """Send an event to every process on the server's shard, and say how many that is."""
        sockets = [
            s for s, (shard, total) in self._sessions.items() if (guild_id >> 22) % total == shard
        ]
        sockets = [] if self.silent else sockets
        self._outbox.put_nowait((sockets, self._event(name, data)))
        return len(sockets)

    def garble(self, guild_id):
        """Send an event that discord.py cannot parse, as a change to Discord's API might."""
        self.dispatch(guild_id, "GUILD_ROLE_CREATE", {"role": {}})

    async def deliver(self):
        while True:
            sockets, event = await self._outbox.get()
            for socket in sockets:
                with suppress(ConnectionError):
                    await socket.send_str(event)

    async def drop(self):
        for socket in list(self._sessions):
            await socket.close(code=4000)
