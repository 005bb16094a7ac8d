"""Follow what happens in a channel: chat that buries a table, and whatever is deleted."""

from functools import partial

import discord

from bot.background import housekeeping, panels
from bot.background.tools import Tools, insist
from bot.interactions.feature import Feature
from bot.store.chores import Kind

feature = Feature(
    chores={
        Kind.DELETE: housekeeping.delete_all,
        Kind.PRUNE: housekeeping.prune,
        Kind.SCRUB: housekeeping.scrub,
    }
)


@feature.listener("message")
async def note_message(tools: Tools, message: discord.Message) -> None:
    if message.author != tools.client.user:
        tools.publisher.note_chatter(message.channel.id)
    elif message.type is discord.MessageType.thread_created:
        await panels.clear_notice(tools, message)


@feature.listener("raw_message_delete")
async def message_deleted(tools: Tools, event: discord.RawMessageDeleteEvent) -> None:
    await insist(
        "follow a deletion", partial(_replace_messages, tools, event.channel_id, {event.message_id})
    )


@feature.listener("raw_bulk_message_delete")
async def messages_deleted(tools: Tools, event: discord.RawBulkMessageDeleteEvent) -> None:
    await insist(
        "follow a deletion", partial(_replace_messages, tools, event.channel_id, event.message_ids)
    )


async def _replace_messages(tools: Tools, channel_id: int, message_ids: set[int]) -> None:
    await tools.publisher.messages_deleted(channel_id, message_ids)
    await panels.note_deleted(tools, channel_id, message_ids)


@feature.listener("guild_channel_delete")
async def channel_deleted(tools: Tools, channel: discord.abc.GuildChannel) -> None:
    await insist(
        "follow a deletion", partial(tools.publisher.place_deleted, channel.guild.id, channel.id)
    )


@feature.listener("raw_thread_delete")
async def thread_deleted(tools: Tools, event: discord.RawThreadDeleteEvent) -> None:
    await insist(
        "follow a deletion", partial(tools.publisher.place_deleted, event.guild_id, event.thread_id)
    )


@feature.listener("guild_remove")
async def removed(tools: Tools, guild: discord.Guild) -> None:
    await insist("follow a deletion", partial(tools.publisher.place_deleted, guild.id, None))
