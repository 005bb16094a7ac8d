"""The two things that the bot needs from discord.py's private parts. A test fails on a rename."""

import asyncio
import time

import discord


def role_ids(user: discord.User | discord.Member) -> tuple[int, ...]:
    """List a member's roles. `roles` leaves them all out in a server that has no bot user."""
    return tuple(user._roles) if isinstance(user, discord.Member) else ()


async def hear_from_gateway(shard: discord.ShardInfo, fresh_s: float) -> None:
    """Return once a shard's gateway has spoken within `fresh_s`, sending a heartbeat if need be.

    discord.py has no public way to ask the gateway anything, or to see when it last spoke.
    """
    # simcord's shards have no socket, and a real one has no heartbeat while it reconnects.
    beat = getattr(shard._parent.ws, "_keep_alive", None)
    if beat is None or time.perf_counter() - (heard_at := beat._last_recv) <= fresh_s:
        return
    beat._last_send = time.perf_counter()  # which its latency is measured from
    await beat.ws.send_heartbeat(beat.get_payload())
    while beat._last_recv == heard_at:
        await asyncio.sleep(0.02)
