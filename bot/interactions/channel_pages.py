"""A manager's pages about one channel, which need not be the one that they are in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import discord

from bot.casino.markup import channels
from bot.casino.place import Place
from bot.casino.requests import RefusedError, ThreadRights
from bot.ids import TO_SETTINGS, Action, Offer, custom_id
from bot.interactions.call import Call
from bot.render.layout import Rows
from game.words import Phrase, phrase

_MOST_NAMED = 20


def subject(call: Call, channel_id: int) -> int:
    """Say which channel a page is about: the one just picked, or named, or else this one."""
    picked, request = call.picked, call.request
    if picked.isdecimal():
        return int(picked)
    return channel_id or request.parent_id or request.place.channel_id


def visible(call: Call, channel_id: int) -> discord.TextChannel | None:
    """Find a text channel of this server, if this manager can see it."""
    guild, manager = call.reply.interaction.guild, call.reply.interaction.user
    channel = guild.get_channel(channel_id) if guild else None
    if isinstance(channel, discord.TextChannel) and isinstance(manager, discord.Member):
        return channel if channel.permissions_for(manager).view_channel else None
    return None


def move_to(call: Call, channel_id: int) -> None:
    """Treat the rest of this request as if it had been made in that channel."""
    if channel_id == call.request.place.channel_id:
        return
    if not (channel := visible(call, channel_id)):
        raise RefusedError(phrase("That isn't a text channel that you can see. Choose another."))
    ours = channel.permissions_for(channel.guild.me)
    lack = phrase("Send Messages") if ours.view_channel else phrase("View Channel")
    call.request = replace(
        call.request,
        place=Place(call.guild_id, channel_id),
        parent_id=None,
        category_id=channel.category_id,
        bot_lacks=None if ours.send_messages else lack,
        thread_rights=ThreadRights(
            channel.type is discord.ChannelType.text,
            ours.create_public_threads,
            ours.create_private_threads,
            ours.send_messages_in_threads,
        ),
    )


async def show(
    call: Call,
    action: Action,
    lines: Iterable[Phrase],
    rows: Iterable[Sequence[Offer]],
    *,
    others: Iterable[int],
) -> None:
    """Show a page, with a menu of channels whose choice comes back as `action`.

    `others` are the channels for which the page has something to show too.
    """
    say, text = call.say, list(map(call.say, lines))
    if seen := sorted({each for each in others if visible(call, each)})[:_MOST_NAMED]:
        text.append("-# " + say("Also in: {channels}", channels=channels(seen)))
    menu = {
        "type": discord.ComponentType.channel_select.value,
        "custom_id": custom_id(action),
        "placeholder": say("Choose another channel"),
        "channel_types": [discord.ChannelType.text.value, discord.ChannelType.news.value],
    }
    buttons = [call.buttons(*row) for row in rows]
    await call.reply.page("\n".join(text), Rows(*buttons, [menu], call.buttons(TO_SETTINGS)))
