"""Keep a lobby's or an event's message up to date, and in its channel."""

import zlib
from contextlib import suppress

import discord

from bot.background.tools import Tools, attempt
from bot.casino import access, hooks, settings
from bot.casino.requests import Request
from bot.casino.settings import Settings
from bot.clock import now_ms
from bot.publisher.retries import DISCORD_ERRORS
from bot.render.layout import NO_PINGS, Box
from bot.store import chores, deletions, panels
from bot.store.deletions import Deletion
from bot.store.errors import UnavailableError
from bot.store.panels import Panel
from bot.store.transaction import Transaction

REST_MS = 5_000  # between edits, however much happens
_STILL_NEWS_MS = 60_000
_MESSAGE_GONE, _CHANNEL_GONE = 10008, 10003


async def show(tools: Tools, panel: Panel, view: Box, *, always: bool = False) -> bool:
    """Edit a panel's message or post it anew, and say whether it has one."""
    checksum = zlib.crc32(repr(view.to_components()).encode())
    if panel.message_id and panel.shown == checksum and not always:
        return True

    async def edit() -> int:
        channel = tools.client.get_partial_messageable(panel.channel_id)
        try:
            message = channel.get_partial_message(panel.message_id)
            await message.edit(view=view, allowed_mentions=NO_PINGS)
        except discord.NotFound as error:
            return error.code
        return 0

    outcome = await attempt("edit a panel", edit()) if panel.message_id else _MESSAGE_GONE
    if outcome != _MESSAGE_GONE:
        await tools.change(panels.note_shown, panel.id, panel.message_id, checksum)
        return outcome != _CHANNEL_GONE
    if panel.message_id and panel.closed_ms and now_ms() - panel.closed_ms > _STILL_NEWS_MS:
        return False  # its ending has been seen, and someone has cleared it away
    posted = await tools.post(panel.channel_id, panel.id ^ panel.message_id, view=view)
    # With no checksum, because its nonce may have found an earlier post.
    if posted and not await tools.change(panels.note_shown, panel.id, posted.id, 0):
        await tools.change(deletions.add, Deletion(posted.id, 0, panel.guild_id, panel.channel_id))
    return bool(posted)


@hooks.on_settings
def look_again(tx: Transaction, request: Request, old: Settings, new: Settings) -> None:
    """Have each panel's chore see whether it may stay, and a weekly event's when it is due."""
    if (old.channels, old.timezone) != (new.channels, new.timezone):
        for panel in panels.open_in_server(tx, request.place.guild_id):
            chores.ask(tx, panel.chore)


async def is_outside_play(tools: Tools, panel: Panel) -> bool:
    """Say whether the channels for play now leave this one out. It may count by its category."""
    server = await tools.read(settings.of_server, panel.guild_id)
    if access.is_for_play(server, panel.channel_id):
        return False
    guild = tools.client.get_guild(panel.guild_id)
    if not tools.client.is_ready() or (guild and guild.unavailable):
        raise TimeoutError("the server's categories are not known yet")  # so the chore runs again
    channel = guild.get_channel(panel.channel_id) if guild else None
    return channel is not None and not access.is_for_play(server, channel.category_id)


async def note_deleted(tools: Tools, channel_id: int, message_ids: set[int]) -> None:
    """Have a panel posted again if one of these messages showed it."""
    here = await tools.read(panels.open_in, channel_id)
    for panel in (each for each in here if each.message_id in message_ids):
        await tools.change(panels.note_shown, panel.id, panel.message_id, 0)
        await tools.change(chores.ask, panel.chore)


async def clear_notice(tools: Tools, notice: discord.Message) -> None:
    """Delete Discord's notice of a new thread, since many would bury a panel."""
    with suppress(*DISCORD_ERRORS, UnavailableError):
        panels_here = await tools.read(panels.open_in, notice.channel.id)
        if panels_here:
            await attempt("delete a thread's notice", notice.delete())
