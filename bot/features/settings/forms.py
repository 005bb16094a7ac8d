"""The form for who plays where."""

from typing import Any

import discord
from discord import ChannelType, ui

from bot.casino.settings import Settings
from bot.ids import Action, custom_id
from bot.render.forms import field, form
from bot.text.language import Language

_MOST_LISTED = 15


def _picker(name: str, chosen: list[int], most: int) -> dict[str, Any]:
    defaults = [discord.Object(each) for each in chosen if each]
    limits = {"min_values": 0, "max_values": most, "required": False}
    return {"custom_id": name, "default_values": defaults, **limits}


def access(say: Language, now: Settings) -> ui.Modal:
    text = [ChannelType.text, ChannelType.news]
    places = [*text, ChannelType.category, ChannelType.forum, ChannelType.voice]
    return form(
        say("Who plays, and where"),
        custom_id(Action.ACCESS),
        field(
            say("Channels for play"),
            say("With their threads. Leave it empty for everywhere."),
            ui.ChannelSelect(
                channel_types=places, **_picker("channels", now.channels, _MOST_LISTED)
            ),
        ),
        field(
            say("Roles that may play"),
            say("Leave it empty for everyone."),
            ui.RoleSelect(**_picker("roles", now.roles, _MOST_LISTED)),
        ),
        field(
            say("Staff role"),
            say("It may do all that a manager can, but change this form or the champion's role."),
            ui.RoleSelect(**_picker("staff_role", [now.staff_role], 1)),
        ),
        field(
            say("Log channel"),
            say("All that managers and staff do is posted there, with its reason."),
            ui.ChannelSelect(channel_types=text, **_picker("log_channel", [now.log_channel], 1)),
        ),
    )
