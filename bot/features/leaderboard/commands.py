"""Show and share a leaderboard."""

from contextlib import suppress

import discord
from discord.app_commands import Range, choices, describe

from bot.background.tools import Tools
from bot.casino.economy.leaderboards import Ranking
from bot.clock import now_ms
from bot.features.leaderboard import words
from bot.ids import Action
from bot.interactions import posting, standings
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.options import one_of
from bot.render import components
from bot.store import eligibility, seasons
from bot.store.errors import UnavailableError
from bot.text.commands import listed

feature = Feature()


@feature.command("leaderboard", listed("See who leads this server"))
@describe(
    by=listed("What to rank by (default Bankroll)"),
    page=listed("The page to open"),
    season=listed("Show the podium of this past season"),
)
@choices(by=one_of(listed("Bankroll"), listed("Net winnings"), listed("This season")))
async def leaderboard(
    call: Call,
    by: str = "Bankroll",
    page: Range[int, 1, 100_000] = 1,
    season: Range[int, 1, 100_000] | None = None,
) -> None:
    if season or by == "This season":
        await call.press(Action.SEASON, season or 0, page)
    else:
        await call.press(Action.RICHEST if by == "Bankroll" else Action.WINNERS, page)


@feature.button(Action.LEADERBOARD, Action.RICHEST, Action.WINNERS, extra=True)
async def turn_to(call: Call, page: int = 1) -> None:
    require(page)
    if call.action == Action.WINNERS:
        ranking, turning, sharing = Ranking("net"), Action.WINNERS, Action.SHARE_WINNERS
    else:
        ranking, turning, sharing = Ranking("worth"), Action.RICHEST, Action.SHARE_RICHEST
    board, say = await standings.checked_page(call, ranking, page), call.say
    paging = components.pager(say, turning, board.page, board.more)
    if board.rows:
        paging.append(components.share(say, sharing, board.page))
    over = await call.read(lambda tx, _: seasons.current(tx, call.guild_id).podiums)
    other = standings.BANKROLL if ranking.by == "net" else standings.NET
    views = standings.THIS_SEASON, other, *standings.past_seasons(over)
    await standings.show(call, words.leaderboard(say, board), paging, views)


@feature.button(Action.SHARE_RICHEST, Action.SHARE_WINNERS, extra=True)
async def share(call: Call, page: int) -> None:
    require(page)
    ranking = Ranking("worth" if call.action == Action.SHARE_RICHEST else "net")
    board = await standings.checked_page(call, ranking, page)
    await posting.share(call, words.leaderboard(call.say, board, public=True))


@feature.listener("app_command_completion")
async def note_return(tools: Tools, interaction: discord.Interaction, _command: object) -> None:
    """Rank someone who had left, or was only imported, from their next command."""
    guild_id, user = interaction.guild_id, interaction.user
    with suppress(UnavailableError):
        if guild_id and await tools.read(eligibility.is_thought_gone, guild_id, user.id):
            await tools.change(eligibility.note, guild_id, {user.id: user.display_name}, now_ms())
