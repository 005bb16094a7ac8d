"""Ask who is still in a server. Being told of each departure would take a privileged intent."""

import asyncio

import discord

from bot.publisher.reply import DISCORD_ERRORS
from bot.publisher.retries import is_outage

_WITHIN_S = 3


async def names_of(guild: discord.Guild | None, user_ids: list[int]) -> dict[int, str | None]:
    """None is someone who has left. Anyone worth asking about again soon is left out."""
    names: dict[int, str | None] = {}

    async def ask(guild: discord.Guild, user_id: int) -> None:
        try:
            async with asyncio.timeout(_WITHIN_S):
                names[user_id] = (await guild.fetch_member(user_id)).display_name
        except DISCORD_ERRORS as error:
            if not is_outage(error):
                names[user_id] = None if getattr(error, "code", 0) in (10007, 10013) else ""

    if guild:
        await asyncio.gather(*(ask(guild, user_id) for user_id in user_ids))
    return names
