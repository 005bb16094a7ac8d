"""Show and share a player's statistics."""

from contextlib import suppress
from functools import partial

import discord
from discord.app_commands import describe

from bot.casino.economy import bankrolls
from bot.casino.requests import RefusedError
from bot.features.profile import words
from bot.features.profile.picture import draw_bankroll
from bot.ids import Action
from bot.interactions import posting
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render import components
from bot.render.layout import Rows, Upload
from bot.text.commands import listed
from game.words import Chips

feature = Feature()


@feature.command(
    "stats", listed("Hands, streaks, winnings and a chart of the bankroll"), extra=True
)
@describe(player=listed("Whose statistics (default yours)"))
async def stats(call: Call, player: discord.User | None = None) -> None:
    await _show(call, player.id if player else call.request.user_id)


@feature.button(Action.STATS, extra=True)
async def own_stats(call: Call) -> None:
    await _show(call, call.request.user_id)


@feature.button(Action.SHARE_STATS, extra=True)
async def share(call: Call, user_id: int) -> None:
    await posting.share(call, *await _statistics(call, user_id))


async def _show(call: Call, user_id: int) -> None:
    text, chart = await _statistics(call, user_id)
    share = components.share(call.say, Action.SHARE_STATS, user_id)
    await call.reply.tell(text, Rows([share]), upload=chart)


async def _statistics(call: Call, user_id: int) -> tuple[str, Upload | None]:
    stats, say, chart = await call.read(bankrolls.statistics, user_id), call.say, None
    if len(points := stats.balances) > 1:
        with suppress(RefusedError):  # the words will do
            data = await call.services.coach.ask(call.guild_id, partial(draw_bankroll, say, points))
            first, last = Chips(points[0][1]), Chips(points[-1][1])
            about = say("A chart of the bankroll, from {first} to {last}.", first=first, last=last)
            chart = Upload("bankroll.png", data, about)
    return words.statistics(say, stats), chart
