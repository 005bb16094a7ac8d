"""The one source of the time of day, which simcord can move."""

import discord


def now_ms() -> int:
    return round(discord.utils.utcnow().timestamp() * 1000)
