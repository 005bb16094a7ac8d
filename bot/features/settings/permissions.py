"""What the bot lacks in Discord for what a server has turned on, and how to grant it."""

from collections import defaultdict
from collections.abc import Iterator

import discord

from bot.casino import access
from bot.casino.requests import Request
from bot.casino.settings import Settings
from bot.features.settings.words import some_channels
from bot.publisher import members
from bot.text.language import Language
from game.words import phrase

_NAMES = {
    "view_channel": phrase("View Channel"),
    "send_messages": phrase("Send Messages"),
    "attach_files": phrase("Attach Files"),
    "embed_links": phrase("Embed Links"),
    "create_public_threads": phrase("Create Public Threads"),
    "create_private_threads": phrase("Create Private Threads"),
    "send_messages_in_threads": phrase("Send Messages in Threads"),
}
_TO_POST = "view_channel", "send_messages"
_TO_DRAW = "attach_files", "embed_links"
_FOR_THREADS = "create_public_threads", "create_private_threads", "send_messages_in_threads"


def lacking(
    say: Language, guild: discord.Guild | None, request: Request, server: Settings
) -> list[str]:
    if guild is None or guild.me is None:
        return []
    by_lack = defaultdict[tuple[str, ...], list[int]](list)
    for channel in guild.text_channels:
        held = channel.permissions_for(guild.me)
        needed = dict.fromkeys(_needed(channel, request, server))
        if lack := tuple(name for name in needed if not getattr(held, name)):
            by_lack[lack].append(channel.id)
    lines = [
        say(
            "⚠️ In {channels} I lack: {permissions}.",
            channels=some_channels(channel_ids),
            permissions=", ".join(f"**{say(_NAMES[name])}**" for name in lack),
        )
        for lack, channel_ids in by_lack.items()
    ]
    if lines:
        lines.append("-# " + say("To grant one, open Edit Channel, then Permissions, and add me."))
    role_id = server.champion_role
    if role_id and (why := members.objection_to_role(guild, role_id, server)):
        lines.append(say("⚠️ I can't pass on the champion's role. {why}", why=why))
    return lines


def _needed(channel: discord.TextChannel, request: Request, server: Settings) -> Iterator[str]:
    """Where play is allowed everywhere, only the channel that the manager is in is checked."""
    if channel.id == server.log_channel or (server.monthly and channel.id == server.season_channel):
        yield from _TO_POST
    is_here = channel.id in (request.place.channel_id, request.parent_id)
    if (server.channels or is_here) and access.is_for_play(server, channel.id, channel.category_id):
        yield from _TO_POST
        yield from _TO_DRAW if server.pictures else ()
        yield from () if channel.is_news() else _FOR_THREADS
