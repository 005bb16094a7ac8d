"""What the bot needs to know of a server's members and roles."""

import asyncio
from collections.abc import Collection
from functools import partial

import discord

from bot.casino.markup import channels
from bot.casino.settings import Settings
from bot.clock import now_ms
from bot.publisher.retries import DISCORD_ERRORS, is_outage
from bot.store import eligibility
from bot.store.database import Database
from game.words import Phrase, phrase

_WITHIN_S, _AFRESH_WITHIN_S = 3, 30
_MOST_NAMED = 20
_AT_ONCE = 10


async def names_of(
    guild: discord.Guild | None, user_ids: list[int], within_s: float = _WITHIN_S
) -> dict[int, str | None]:
    """Ask who is still here, since being told of each departure takes a privileged intent.

    None is a bot or someone who has left, and an empty name one of whom Discord refuses to say.
    Anyone worth asking about again soon is left out.
    """
    names: dict[int, str | None] = {}

    async def ask(guild: discord.Guild, user_id: int) -> None:
        try:
            async with asyncio.timeout(within_s):
                member = await guild.fetch_member(user_id)
            names[user_id] = None if member.bot else member.display_name
        except DISCORD_ERRORS as error:
            if not is_outage(error):
                names[user_id] = None if getattr(error, "code", 0) in (10007, 10013) else ""

    if guild:
        await asyncio.gather(*(ask(guild, user_id) for user_id in user_ids))
    return names


async def ranked_now(
    client: discord.Client, database: Database, guild_id: int, user_ids: Collection[int]
) -> list[int]:
    """Ask Discord afresh, as a crown or a prize needs, and return those who are ranked, in order.

    If Discord cannot answer yet this raises, and the chore that asked is run again.
    """
    guild, ids = client.get_guild(guild_id), list(user_ids)
    if ids and (not client.is_ready() or (guild and guild.unavailable)):
        raise TimeoutError("the server is not available yet")
    # A server that has removed the bot cannot be asked, so what was last known of it stands.
    for start in range(0, len(ids) if guild else 0, _AT_ONCE):
        asked = ids[start : start + _AT_ONCE]
        names = await names_of(guild, asked, _AFRESH_WITHIN_S)
        await database.run_in_background(
            partial(eligibility.note, guild_id=guild_id, names=names, now_ms=now_ms())
        )
        if len(names) < len(set(asked)):
            raise TimeoutError("Discord did not say who is in the server")
    return await database.run_in_background(
        lambda tx: eligibility.ranked_among(tx, guild_id, ids, now_ms()), write=False
    )


def objection_to_role(guild: discord.Guild | None, role_id: int, server: Settings) -> Phrase | None:
    """Say why the bot will not or cannot hand a role out."""
    role, me = guild.get_role(role_id) if guild else None, guild.me if guild else None
    if not (guild and role and me and me.guild_permissions.manage_roles and role.is_assignable()):
        return phrase(
            "To hand that role out I need **Manage Roles**, and a role of my own above it."
        )
    granted = (channel.overwrites_for(role).pair()[0].value for channel in guild.channels)
    if role.permissions.value or any(granted) or role_id in (server.staff_role, *server.roles):
        return phrase(
            "I never hand out a role that carries permissions, in the server, in a channel or in "
            "this game. Clear them, or make a role just for the champion."
        )
    return None


def doubt_about_role(guild: discord.Guild | None) -> Phrase | None:
    """Name the channels in which a role may carry permissions that Discord hides from the bot."""
    if not (guild and guild.me):
        return None
    hidden = [each.id for each in guild.channels if not each.permissions_for(guild.me).view_channel]
    if not hidden:
        return None
    return phrase(
        "⚠️ I can't see every channel, so I can't check what the champion's role may do in these: "
        "{channels}\nMake sure that it opens none of them.",
        channels=channels(hidden[:_MOST_NAMED]) + (" …" if len(hidden) > _MOST_NAMED else ""),
    )
