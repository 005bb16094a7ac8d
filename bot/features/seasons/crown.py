"""Keep the champion's role on the champion, and on nobody else.

It is given only once it has been taken from everyone else, so that a refusal by Discord can leave
a server with no champion for a while, but never with two.
"""

from collections.abc import Awaitable
from contextlib import suppress

import discord

from bot.background.chores import Again, after
from bot.background.tools import Tools, attempt
from bot.casino import settings
from bot.casino.access import FOR_GOOD_MS
from bot.clock import now_ms
from bot.features.seasons import ending, queries
from bot.features.seasons.queries import GIVEN, TO_GIVE, TO_TAKE, Crown
from bot.publisher import members
from bot.store import aliases
from bot.store.chores import FURTHEST_MS, Chore

_RETRY_MS = 5_000  # then four times as long after each refusal, up to a day


async def pass_on(tools: Tools, chore: Chore) -> Again:
    crowns = await tools.read(queries.crowns_in, chore.guild_id)
    guild = tools.client.get_guild(chore.guild_id)
    if crowns and (not tools.client.is_ready() or (guild and guild.unavailable)):
        return after(10_000)  # its roles are not known yet
    if not guild:  # it may add the bot again
        return Again(now_ms() + FURTHEST_MS if crowns else None)
    again_ms, to_give, still_held = [], [], set()
    for crown in crowns:
        ban_ms = await tools.read(aliases.banned_until_ms, crown.guild_id, crown.user_id)
        if crown.state != TO_TAKE and ban_ms <= now_ms():
            if crown.state == TO_GIVE:
                to_give.append(crown)
        elif not await _take(tools, guild, crown):
            still_held.add(crown.role_id)
            again_ms.append(await _refused(tools, crown))
        elif crown.state != TO_TAKE and ban_ms != FOR_GOOD_MS:
            again_ms.append(ban_ms)
    for crown in to_give:
        if crown.role_id not in still_held and not await _give(tools, guild, crown):
            again_ms.append(await _refused(tools, crown))
    return Again(min(again_ms, default=None))


async def _take(tools: Tools, guild: discord.Guild, crown: Crown) -> bool:
    """Take the role back, from a banned champion only until the ban ends. Say if it is off."""

    async def take() -> None:
        member = await guild.fetch_member(crown.user_id)
        if role := member.get_role(crown.role_id):  # a manager may have done what we could not
            await member.remove_roles(role)

    if not await _succeeds("take back the champion's role", take()):
        return False
    await tools.change(queries.move_crown, crown, None if crown.state == TO_TAKE else TO_GIVE)
    return True


async def _give(tools: Tools, guild: discord.Guild, crown: Crown) -> bool:
    """Give the role, and say whether that is settled. It is if the member or the role is gone."""
    server = await tools.read(settings.of_server, guild.id)
    if guild.get_role(crown.role_id) and members.objection_to_role(guild, crown.role_id, server):
        return False
    give = tools.client.http.add_role(guild.id, crown.user_id, crown.role_id)
    if not await _succeeds("give the champion's role", give):
        return False
    await tools.change(queries.move_crown, crown, GIVEN)
    return True


async def _succeeds(what: str, call: Awaitable[object]) -> bool:
    async def made() -> bool:
        with suppress(discord.NotFound):
            await call
        return True

    return bool(await attempt(what, made()))


async def _refused(tools: Tools, crown: Crown) -> int:
    """Note a refusal, and say when to try again."""
    await tools.change(ending.note_refusal, crown, now_ms())
    return now_ms() + (_RETRY_MS << 2 * min(crown.refusals, 8))
