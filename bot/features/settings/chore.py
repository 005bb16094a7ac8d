"""Close the tables that a change of settings has left beyond them."""

import discord

from bot.background.chores import DONE, Again, after
from bot.background.tools import Tools
from bot.clock import now_ms
from bot.features.settings import open_tables
from bot.store import tables
from bot.store.chores import Chore
from game.errors import NewerStateError

_SOON = after(5_000)


def categories_of(guild: discord.Guild | None) -> open_tables.Categories:
    return {channel.id: channel.category_id for channel in guild.channels} if guild else {}


async def recheck(tools: Tools, chore: Chore) -> Again:
    guild = tools.client.get_guild(chore.guild_id)
    if guild is None or guild.unavailable:  # so its categories are not known
        return DONE if guild is None and tools.client.is_ready() else _SOON
    again, categories = DONE, categories_of(guild)
    for table_id in await tools.read(tables.shared_in, guild.id):
        try:
            frame = await tools.change(
                open_tables.close_if_forbidden, table_id, categories, now_ms()
            )
        except NewerStateError:
            again = _SOON  # its own release may see to it
        else:
            if frame:
                await tools.dispatcher.committed(frame)
    return again
