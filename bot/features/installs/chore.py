"""Erase a server whose grace has run out."""

from bot.background.chores import DONE, NOW, Again, after
from bot.background.tools import Tools
from bot.clock import now_ms
from bot.features.installs import rules as installs
from bot.store.chores import Chore

_UNTIL_READY_MS = 10_000


async def erase(tools: Tools, chore: Chore) -> Again:
    """Erase one batch, once Discord has said that the bot was not added again while it was down."""
    client, guild_id = tools.client, chore.guild_id
    if not client.is_ready():
        return after(_UNTIL_READY_MS)
    if client.get_guild(guild_id):
        await tools.change(installs.note_present, guild_id, client.application_id or 0)
    if not await tools.change(installs.is_due, guild_id, now_ms()):
        return DONE
    await tools.publisher.place_deleted(guild_id, None)
    return NOW if await tools.change(installs.erase_some, guild_id, now_ms()) else DONE
