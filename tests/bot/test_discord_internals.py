"""Each private name of discord.py's that the bot reads, so that a rename fails here."""

from types import SimpleNamespace

import discord
import pytest
from discord.gateway import DiscordWebSocket, KeepAliveHandler

from bot.discord_internals import hear_from_gateway, role_ids


async def test_a_members_roles_are_read(room):
    member = room.env.bot.get_guild(room.guild.id).me
    assert set(role_ids(member)) == {role.id for role in member.roles[1:]} != set()


async def test_a_quiet_gateway_is_sent_a_heartbeat_and_waited_for():
    socket, sent = DiscordWebSocket(None, loop=None), []

    async def answer(payload):
        sent.append(payload["op"])
        beat.tick()

    assert socket._keep_alive is None
    socket._max_heartbeat_timeout, socket.send_heartbeat = 60, answer
    socket._keep_alive = beat = KeepAliveHandler(ws=socket)
    assert beat._last_send == pytest.approx(beat._last_recv, abs=60)
    shard = discord.ShardInfo(SimpleNamespace(id=0, ws=socket), 1)
    await hear_from_gateway(shard, fresh_s=600)
    assert sent == []
    await hear_from_gateway(shard, fresh_s=-1)
    assert sent == [DiscordWebSocket.HEARTBEAT]
