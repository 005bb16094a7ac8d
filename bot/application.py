"""The application in Discord's developer portal: how it is installed, its looks, its commands."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.publisher.retries import DISCORD_ERRORS, describe

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    embed_links=True,
    attach_files=True,
)
_DESCRIPTION = "Blackjack, alone or with friends, for play money. Type /blackjack play."
_ICON = Path(__file__).with_name("icon.png")
_COMMANDS = "applications.commands"
_WOULD_REMOVE_ENTRY_POINT = 50240


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def set_up(application: discord.AppInfo) -> None:
    """Fill in what the owner has left as Discord made it. A refusal of one part stops no other."""
    for part, changes in _left_to_set(application):
        try:
            await application.edit(**changes)
        except DISCORD_ERRORS as error:
            log.info("Could not set the application's %s: %s", part, describe(error))
        else:
            log.info("Set the application's %s.", part)


def _left_to_set(application: discord.AppInfo) -> Iterator[tuple[str, dict[str, Any]]]:
    if _installs_only_commands(application):
        install = {
            "guild_install_scopes": [_COMMANDS, "bot"],
            "guild_install_permissions": PERMISSIONS,
        }
        if application.user_integration_config:  # which would be turned off if left out
            install["user_install_scopes"] = [_COMMANDS]
        yield "install settings", install
    if not application.description:
        yield "description", {"description": _DESCRIPTION}
    if not application.icon:
        yield "icon", {"icon": _ICON.read_bytes()}


def _installs_only_commands(application: discord.AppInfo) -> bool:
    """Say whether Add App is as Discord makes it. No link, or any other, is the owner's choice."""
    in_servers = application.guild_integration_config
    install = in_servers.oauth2_install_params if in_servers else None
    return bool(install and install.scopes == [_COMMANDS] and not application.custom_install_url)


async def sync_commands(tree: app_commands.CommandTree[Any]) -> None:
    """Register a tree's commands, and leave an Activity's Entry Point command as it is.

    Discord refuses a whole list that lacks that command, and discord.py cannot list one.
    """
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.code != _WOULD_REMOVE_ENTRY_POINT:
            raise
        for command in tree.get_commands():
            payload = command.to_dict(tree)
            if tree.translator:
                payload = await command.get_translated_payload(tree, tree.translator)
            await tree.client.http.upsert_global_command(tree.client.application_id, payload)
