"""Read from an interaction who is asking, where, and with what rights."""

import discord

from bot.casino.place import Place
from bot.casino.requests import Request, ThreadRights
from bot.clock import now_ms
from bot.discord_internals import role_ids
from bot.text.language import has_a_decimal_comma
from game.words import Phrase, phrase


def request_of(interaction: discord.Interaction) -> Request:
    guild_id, channel_id = interaction.guild_id, interaction.channel_id or 0
    only_theirs = interaction.is_user_integration() and not interaction.is_guild_integration()
    place = Place(interaction.user.id, channel_id, personal=True)
    if guild_id and not only_theirs:
        place = Place(guild_id, channel_id)
    user, theirs, ours = interaction.user, interaction.permissions, interaction.app_permissions
    manages = not place.personal and (theirs.manage_guild or theirs.administrator)
    # A modal belongs to its round, wherever the table has moved since it was opened.
    message = interaction.message if interaction.type is discord.InteractionType.component else None
    channel = interaction.channel
    outer = channel.parent if isinstance(channel, discord.Thread) else channel
    return Request(
        id=interaction.id,
        now_ms=now_ms(),
        place=place,
        user_id=user.id,
        name=user.display_name,
        handle=user.name,
        message_id=message.id if message and message.flags.components_v2 else None,
        in_public=bool(interaction.message and not interaction.message.flags.ephemeral),
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
        category_id=getattr(outer, "category_id", None),
        role_ids=role_ids(user),
        manages_server=manages,
        moderates=(
            manages or theirs.manage_messages or theirs.manage_channels or theirs.moderate_members
        ),
        may_speak=not guild_id or _may_speak(interaction, theirs),
        can_attach=ours.administrator or (ours.attach_files and ours.embed_links),
        bot_lacks=_missing_permission(interaction, ours),
        thread_rights=ThreadRights(
            outer is None or outer.type is discord.ChannelType.text,
            ours.administrator or ours.create_public_threads,
            ours.administrator or ours.create_private_threads,
            ours.administrator or ours.send_messages_in_threads,
        ),
        locale=interaction.locale.value,
        decimal_comma=has_a_decimal_comma(interaction.locale.value),
    )


def _may_speak(interaction: discord.Interaction, rights: discord.Permissions) -> bool:
    in_thread = isinstance(interaction.channel, discord.Thread)
    return rights.administrator or (
        rights.send_messages_in_threads if in_thread else rights.send_messages
    )


def _missing_permission(
    interaction: discord.Interaction, ours: discord.Permissions
) -> Phrase | None:
    if not (ours.view_channel or ours.administrator):
        return phrase("View Channel")
    if _may_speak(interaction, ours):
        return None
    in_thread = isinstance(interaction.channel, discord.Thread)
    return phrase("Send Messages in Threads") if in_thread else phrase("Send Messages")
