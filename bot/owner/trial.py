"""`doctor --channel`: post a table in a real channel, edit it and delete it, as play would."""

import asyncio
import re
from collections.abc import Awaitable
from contextlib import closing
from typing import Any, TypeVar

import discord

from bot.casino.place import Place
from bot.casino.settings import Options
from bot.casino.table.frame import Frame, Scene
from bot.casino.table.table import Table
from bot.client import invite_link
from bot.config import ConfigError
from bot.owner import reaching
from bot.owner.findings import FIX, OK, Finding
from bot.publisher.painter import Painter
from bot.render.components import table_view
from bot.store.tables import TableRow
from game import CHIP, VEGAS, Blackjack

T = TypeVar("T")

_STEP_S = 20
_COPY_ID = "Turn on Developer Mode in Discord, right-click the channel and choose Copy Channel ID."
_NOT_FOR_TEXT = "Choose a text channel, a thread or a forum's post."
_UPLOADS = "Discord or the server's filters refuse uploads here, so tables will be in text."
_FIXES = {
    10003: f"There is no such channel. {_COPY_ID}",
    10008: "Something deleted it first. Exempt the bot from any moderation bot or AutoMod rule.",
    50001: "Give it View Channel there, add it to a private thread, or invite it: {invite}",
    50013: "Give it {permissions} there.",
    50035: "Discord no longer accepts this release's table. Upgrade blackjack-bot.",
    **dict.fromkeys((40058, 50008), _NOT_FOR_TEXT),
    **dict.fromkeys((50083, 160005), "Reopen and unlock the thread."),
    **dict.fromkeys((20009, 40005, 50045, 50046, 400001), _UPLOADS),
}
_TO_POST = "Send Messages, or Send Messages in Threads,"
_TO_DRAW = "Attach Files and Embed Links"


def channel_id(text: str) -> int:
    """Read an id, a mention such as <#123> or a channel's link."""
    found = re.fullmatch(
        r"(?:<#|https://[\w.]+/channels/[0-9]+/)?([1-9][0-9]{0,19})(?:>|/[0-9]*)?", text.strip()
    )
    if not found:
        raise ConfigError(f"--channel takes a channel's id. {_COPY_ID}")
    return int(found[1])


async def try_channel(client: discord.Client, number: int) -> list[Finding]:
    findings: list[Finding] = []
    application_id = client.application_id or 0

    async def step(what: str, permissions: str, call: Awaitable[T]) -> T | None:
        try:
            result = await asyncio.wait_for(call, _STEP_S)
        except reaching.UNREACHABLE as error:
            code = getattr(error, "code", 0)
            fix = _FIXES.get(code, "").format(
                permissions=permissions, invite=invite_link(application_id)
            )
            if not fix and isinstance(error, discord.HTTPException) and error.status < 429:
                fix = f"Discord says: {error}"
            findings.append((FIX, f"The bot could not {what}. {fix or reaching.outage(error)}"))
            return None
        findings.append((OK, f"The bot can {what}."))
        return result

    channel = client.get_partial_messageable(number)
    before, after = _frames(number, application_id)
    with closing(Painter(should_rest=lambda: False)) as painter:

        async def content(frame: Frame, files_as: str, *, drawn: bool) -> dict[str, Any]:
            picture = await painter.table(frame) if drawn else None
            if drawn and not picture:
                findings.append((FIX, "The picture could not be drawn. Reinstall Pillow."))
            return {
                "view": table_view(frame, picture.name if picture else None),
                files_as: [picture.file()] if picture else [],
                "allowed_mentions": discord.AllowedMentions.none(),
                # The same for both tries, so that a lost answer cannot leave a second table.
                **({"nonce": nonce} if files_as == "files" else {}),
            }

        nonce = discord.utils.time_snowflake(discord.utils.utcnow())
        post = channel.send(**await content(before, "files", drawn=True))
        message = await step("post a table with its picture", f"{_TO_POST} {_TO_DRAW}", post)
        drawn = message is not None
        if not message:
            post = channel.send(**await content(before, "files", drawn=False))
            message = await step("post a table in text", _TO_POST.rstrip(","), post)
        if not message:
            return findings
        posted = channel.get_partial_message(message.id)
        try:
            edit = posted.edit(**await content(after, "attachments", drawn=drawn))
            if edited := await step("edit it", _TO_DRAW, edit):
                findings.append(_pings(message, edited))
        finally:
            await step("delete it", "View Channel", posted.delete())
    return findings


def _pings(*messages: discord.Message) -> Finding:
    if any(message.mentions or message.mention_everyone for message in messages):
        return FIX, "Discord counted a mention in it, though asked not to. Upgrade blackjack-bot."
    return OK, "It pinged nobody."


def _frames(channel_id: int, player_id: int) -> tuple[Frame, Frame]:
    """A table that is in no database, with the bot as its player, before and after the deal."""
    options = Options(1000 * CHIP, bet_s=60, turn_s=60, idle_s=60, hints=True, pictures=True)
    table = Table(Blackjack(VEGAS), options, player_id, Place(0, channel_id).bank)
    table.seat(player_id, "Trial", "trial", options.money)
    table.game.bet(player_id, 100 * CHIP)
    row = TableRow(0, 0, channel_id)
    before = Frame.of(row, None, Scene.of(table, {}))
    table.game.deal()
    return before, Frame.of(row, None, Scene.of(table, {}))
