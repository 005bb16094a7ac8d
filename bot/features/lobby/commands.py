"""The command that posts a lobby, and a manager's page that does the same."""

from enum import StrEnum

from discord.app_commands import describe

from bot.casino.markup import channels
from bot.casino.requests import RefusedError
from bot.casino.table import thread
from bot.features.lobby import chore
from bot.features.lobby import rules as lobby
from bot.ids import Action, Offer
from bot.interactions import channel_pages
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.store.chores import Kind
from bot.text.commands import listed
from game.words import Phrase, joined, phrase

feature = Feature(chores={Kind.LOBBY: chore.keep})


class PageAction(StrEnum):
    """Each id holds a channel."""

    POST = "post-lobby"
    TAKE_DOWN = "take-down-lobby"


@feature.command("lobby", listed("Post a lasting panel from which games begin"), staff=True)
@describe(remove=listed("Take this channel's lobby down instead"))
async def lobby_command(call: Call, remove: bool = False) -> None:
    await (take_down if remove else post)(call, call.request.place.channel_id)


@feature.button(Action.LOBBY_PAGE, staff=True)
async def open_page(call: Call, channel_id: int = 0) -> None:
    await _show(call, channel_pages.subject(call, channel_id))


@feature.button(PageAction.POST, staff=True)
async def post(call: Call, channel_id: int) -> None:
    channel_pages.move_to(call, channel_id)
    panel = await call.change(lobby.post)
    await call.services.chores.wait_for(panel.chore)
    if channel_id not in await call.read(lobby.channels_with_one):
        await _show(call, channel_id, phrase("Discord would not let me post in this channel."))
        return
    try:
        for private in (False, True):
            thread.check_rights(call.request, private=private)
    except RefusedError as lack:
        warning = joined(phrase("**New table** may be refused, though."), lack.why)
        await _show(call, channel_id, warning)
    else:
        await _show(call, channel_id)


@feature.button(PageAction.TAKE_DOWN, staff=True)
async def take_down(call: Call, channel_id: int) -> None:
    channel_pages.move_to(call, channel_id)
    await call.change(lobby.take_down)
    await _show(call, channel_id, phrase("The lobby is taken down."))


async def _show(call: Call, channel_id: int, *news: Phrase) -> None:
    held, where = await call.read(lobby.channels_with_one), (channel_id,)
    lines = [phrase("## Lobby in {channel}", channel=channels(where))]
    if channel_id in held:
        has_one = phrase("This channel has a lobby. If its message is deleted, I post it again.")
        lines += [has_one, *news]
        row = [
            Offer(phrase("Post it again"), PageAction.POST, where),
            Offer(phrase("Take it down"), PageAction.TAKE_DOWN, where),
        ]
    else:
        about = phrase(
            "A lobby is one lasting message that lists the open tables, with buttons to play."
        )
        lines += [*(news or [phrase("This channel has no lobby.")]), about]
        row = [Offer(phrase("Post a lobby"), PageAction.POST, where, "primary")]
    await channel_pages.show(call, Action.LOBBY_PAGE, lines, [row], others=held - {channel_id})
