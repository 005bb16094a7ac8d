"""Hear which servers the bot is in, and greet a new one."""

from functools import partial

import discord

from bot.background.tools import Tools, insist
from bot.clock import now_ms
from bot.features.installs import chore, queries, words
from bot.features.installs import rules as installs
from bot.interactions.feature import Feature
from bot.store.chores import Kind
from bot.store.tables import Shards
from bot.store.transaction import Transaction
from bot.text.language import language_for

feature = Feature(chores={Kind.ERASE: chore.erase})


@feature.listener("guild_join")
async def greet(tools: Tools, guild: discord.Guild) -> None:
    """Greet a server that has never had the bot.

    This is no chore: one that ran again after a long outage would greet twice.
    """
    if await _record(tools, guild.id) and (channel := _first_to_speak_in(guild)):
        view = words.greeting(language_for(guild.preferred_locale.value))
        await insist("greet a server", partial(tools.post, channel.id, guild.id, view=view))


def _first_to_speak_in(guild: discord.Guild) -> discord.TextChannel | None:
    me, in_order = guild.me, (each for _, group in guild.by_category() for each in group)
    for channel in (guild.system_channel, *in_order):
        if isinstance(channel, discord.TextChannel) and channel.permissions_for(me).send_messages:
            return channel
    return None


@feature.listener("guild_remove")
@feature.listener("guild_available")
async def note_change(tools: Tools, guild: discord.Guild) -> None:
    is_in_the_list = not tools.client.is_ready() and tools.client.get_guild(guild.id)
    if not is_in_the_list:  # which `compare_lists` is about to read
        await _record(tools, guild.id)


@feature.listener("shard_ready")
async def compare_lists(tools: Tools, shard_id: int) -> None:
    """Catch up with a shard's list of servers, which includes those that are in an outage."""
    client = tools.client
    shard = Shards(client.shard_count or 1, [shard_id])
    read = partial(tools.read, queries.on_shard, client.application_id or 0, shard)
    if (stored := await insist("compare the list of servers", read)) is None:
        return
    listed = {guild.id for guild in client.guilds if shard.own(guild.id)}
    for guild_id in stored ^ listed:
        await _record(tools, guild_id)


async def _record(tools: Tools, guild_id: int) -> bool:
    """Store whether the bot is in a server, and say whether it is there for the first time."""
    client, application_id = tools.client, tools.client.application_id or 0

    def record(tx: Transaction, at_ms: int) -> bool:
        # Asked only now, so that a step that had to wait cannot undo a later one.
        if client.get_guild(guild_id):
            return installs.note_present(tx, guild_id, application_id)
        installs.note_absent(tx, guild_id, application_id, at_ms)
        return False

    return bool(await insist("record a server", partial(tools.change, record, now_ms())))
