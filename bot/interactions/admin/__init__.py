"""`/blackjack-admin`."""

import discord
from discord import app_commands

from bot.interactions.admin import balances, events, lobby, players, seasons, settings
from bot.text.commands import listed


def commands() -> app_commands.Group:
    group = app_commands.Group(
        name="blackjack-admin",
        description=listed("Manage Blackjack"),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
        default_permissions=discord.Permissions(manage_guild=True),
    )
    for module in (settings, lobby, events, players, seasons, balances):
        for command in module.COMMANDS:
            group.add_command(command)
    return group
