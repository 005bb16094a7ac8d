"""`doctor --channel`: post a table in a real channel, edit it and delete it, as play would."""

import asyncio
import re
import secrets
from collections.abc import Awaitable
from typing import TypeVar

import discord

from bot.application import invite_link
from bot.casino.markup import countdown
from bot.casino.place import Place
from bot.casino.settings import Options
from bot.casino.table.frame import Frame
from bot.casino.table.modes.mode import Moment
from bot.casino.table.scene import Scene
from bot.casino.table.table import Table
from bot.clock import now_ms
from bot.config import ConfigError
from bot.owner import reaching
from bot.publisher.painter import Painter
from bot.render import components
from bot.render.layout import Upload, as_edit, as_post
from bot.scheduler import Scheduler
from bot.store.tables import TableRow
from game import CHIP, VEGAS, Blackjack

T = TypeVar("T")
Step = tuple[bool, str]  # whether it worked, and a sentence

_STEP_S = 20
_COPY_ID = "Turn on Developer Mode in Discord, right-click the channel and choose Copy Channel ID."
_NOT_FOR_TEXT = "Choose a text channel, a thread or a forum's post."
_UPLOADS = "Discord or the server's filters refuse uploads here, so tables will be in text."
_FIXES = {
    10003: f"There is no such channel. {_COPY_ID}",
    10008: "Something deleted it first. Exempt the bot from any moderation bot or AutoMod rule.",
    50001: "Give it View Channel there, add it to a private thread, or invite it: {invite}",
    50013: "Give it {needs} there.",
    50035: "Discord no longer accepts this release's table. Upgrade blackjack-bot.",
    **dict.fromkeys((40058, 50008), _NOT_FOR_TEXT),
    **dict.fromkeys((50083, 160005), "Reopen and unlock the thread."),
    **dict.fromkeys((20009, 40005, 50045, 50046, 400001), _UPLOADS),
}
_TO_POST = "Send Messages (in a thread, Send Messages in Threads)"
_TO_DRAW = "Attach Files and Embed Links"


def channel_id(text: str) -> int:
    """Read an id, a mention such as <#123> or a channel's link."""
    found = re.fullmatch(
        r"(?:<#|https://[\w.]+/channels/[0-9]+/)?([1-9][0-9]{0,19})(?:>|/[0-9]*)?", text.strip()
    )
    if not found:
        raise ConfigError(f"--channel takes a channel's id. {_COPY_ID}")
    return int(found[1])


async def try_channel(client: discord.Client, number: int) -> list[Step]:
    trial = _Trial(client.get_partial_messageable(number), client.application_id or 0)
    before, after = _frames(number, trial.application_id)
    painter = Painter(should_rest=lambda: False, scheduler=Scheduler())
    try:
        await painter.warm_up()
        first, second = await painter.table(before), await painter.table(after)
    finally:
        painter.worker.stop()
    message = None
    if first and second:
        message = await trial.post("with its picture", f"{_TO_POST}, {_TO_DRAW}", before, first)
    else:
        trial.steps.append((False, "The picture could not be drawn. Reinstall Pillow."))
    if not message:
        message, second = await trial.post("in text", _TO_POST, before, None), None
    if message:
        await trial.edit_and_delete(message, after, second)
    return trial.steps


class _Trial:
    def __init__(self, channel: discord.PartialMessageable, application_id: int) -> None:
        self._channel, self.application_id = channel, application_id
        # The same for both posts, so that a lost answer cannot leave a second table.
        self._nonce = secrets.token_hex(8)
        self.steps: list[Step] = []

    async def post(
        self, how: str, needs: str, frame: Frame, picture: Upload | None
    ) -> discord.Message | None:
        content = as_post(components.table(frame, picture), picture)
        call = self._channel.send(nonce=self._nonce, **content)
        return await self._step(f"post a table {how}", needs, call)

    async def edit_and_delete(
        self, message: discord.Message, frame: Frame, picture: Upload | None
    ) -> None:
        posted = self._channel.get_partial_message(message.id)
        try:
            call = posted.edit(**as_edit(components.table(frame, picture), picture))
            if edited := await self._step("edit it", _TO_DRAW, call):
                self.steps.append(_pings(message, edited))
        finally:
            await self._step("delete it", "View Channel", posted.delete())

    async def _step(self, what: str, needs: str, call: Awaitable[T]) -> T | None:
        try:
            result = await asyncio.wait_for(call, _STEP_S)
        except reaching.UNREACHABLE as error:
            self.steps.append((False, f"The bot could not {what}. {self._fix(error, needs)}"))
            return None
        self.steps.append((True, f"The bot can {what}."))
        return result

    def _fix(self, error: Exception, needs: str) -> str:
        if not isinstance(error, discord.HTTPException) or error.status >= 429:
            return reaching.outage(error)
        fix = _FIXES.get(error.code, "Discord says: {error}")
        return fix.format(needs=needs, invite=invite_link(self.application_id), error=error)


def _pings(*messages: discord.Message) -> Step:
    if any(message.mentions or message.mention_everyone for message in messages):
        return False, "Discord counted a mention in it, though asked not to. Upgrade blackjack-bot."
    return True, "It pinged nobody."


def _frames(channel_id: int, player_id: int) -> tuple[Frame, Frame]:
    """A table that is in no database, with the bot as its player, before and after the deal."""
    options = Options(1000 * CHIP, bet_s=60, turn_s=60, idle_s=60, hints=True, pictures=True)
    table = Table(Blackjack(VEGAS), options, player_id, Place(0, channel_id).bank)
    table.seat(player_id, "Trial", "trial", options.money)
    table.game.bet(player_id, 100 * CHIP)
    row = TableRow(0, 0, channel_id)
    now = Moment(row.id, countdown(now_ms() + options.turn_s * 1000), {}, {})
    before = Frame.of(row, None, Scene.of(table, now))
    table.game.deal()
    return before, Frame.of(row, None, Scene.of(table, now))
