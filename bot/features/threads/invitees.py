"""Ask Discord about those whom a form invites."""

import asyncio

import discord

from bot.features.threads.forms import MOST_PICKED
from bot.features.threads.rules import Invitee
from bot.interactions.call import Call
from bot.interactions.feature import require
from bot.publisher.retries import DISCORD_ERRORS

_WITHIN_S = 5


async def picked(call: Call) -> list[Invitee]:
    chosen = dict.fromkeys(call.form.get("invited", ()))
    require(len(chosen) <= MOST_PICKED and all(map(str.isdecimal, chosen)))
    return await asyncio.gather(*(_look_up(call, int(each)) for each in chosen))


async def _look_up(call: Call, user_id: int) -> Invitee:
    """Where Discord does not answer, they get the benefit of the doubt: the table checks again."""
    guild, request = call.reply.interaction.guild, call.request
    if guild is None:
        return Invitee(user_id)
    try:
        async with asyncio.timeout(_WITHIN_S):
            member = await guild.fetch_member(user_id)
    except discord.NotFound:
        return Invitee(user_id, is_member=False)
    except DISCORD_ERRORS:
        return Invitee(user_id)
    channel = guild.get_channel(request.parent_id or request.place.channel_id)
    return Invitee(
        user_id,
        is_bot=member.bot,
        sees_channel=channel is None or channel.permissions_for(member).view_channel,
        role_ids=[role.id for role in member.roles],
        manages=member.guild_permissions.manage_guild,
    )
