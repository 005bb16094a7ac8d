"""The two command groups, `/blackjack` and `/blackjack-admin`."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.interactions.feature import Feature
from bot.text.commands import listed


def for_players(features: Iterable[Feature], *, user_installs: bool) -> app_commands.Group:
    group = app_commands.Group(
        name="blackjack",
        description=listed("Play Blackjack"),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=user_installs
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=user_installs),
    )
    for feature in features:
        for command in feature.commands:
            group.add_command(command)
    return group


def for_staff(features: Iterable[Feature]) -> app_commands.Group:
    group = app_commands.Group(
        name="blackjack-admin",
        description=listed("Manage Blackjack"),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
        default_permissions=discord.Permissions(manage_guild=True),
    )
    for feature in features:
        for command in feature.staff_commands:
            group.add_command(command)
    return group
