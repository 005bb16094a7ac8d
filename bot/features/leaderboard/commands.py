"""Show and share a leaderboard."""

from contextlib import suppress

import discord
from discord.app_commands import Range, choices, describe

from bot.background.tools import Tools
from bot.casino.economy.leaderboards import Ranking
from bot.clock import now_ms
from bot.features.leaderboard import words
from bot.features.seasons import rules as seasons
from bot.ids import Action
from bot.interactions import posting, standings
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.options import one_of
from bot.render import components
from bot.render.layout import Rows, button
from bot.store import eligibility
from bot.store.errors import UnavailableError
from bot.text.commands import listed

feature = Feature()


_SHARED: dict[str, str] = {
    Action.RICHEST: Action.SHARE_RICHEST,
    Action.WINNERS: Action.SHARE_WINNERS,
}


@feature.command("leaderboard", listed("See who leads this server"), extra=True)
@describe(
    by=listed("What to rank by (default Bankroll)"),
    page=listed("The page to open"),
    season=listed("Show the podium of this past season"),
)
@choices(by=one_of(listed("Bankroll"), listed("Net winnings")))
async def leaderboard(
    call: Call,
    by: str = "Bankroll",
    page: Range[int, 1, 100_000] = 1,
    season: Range[int, 1, 100_000] | None = None,
) -> None:
    if season:
        await call.press(Action.SEASON, season)
    else:
        await _show(call, Action.RICHEST if by == "Bankroll" else Action.WINNERS, page)


@feature.button(Action.LEADERBOARD, extra=True)
async def first_page(call: Call) -> None:
    await _show(call, Action.RICHEST, 1)


@feature.button(Action.RICHEST, Action.WINNERS, extra=True)
async def turn_to(call: Call, page: int) -> None:
    require(page)
    await _show(call, call.action, page)


@feature.button(Action.SHARE_RICHEST, Action.SHARE_WINNERS, extra=True)
async def share(call: Call, page: int) -> None:
    require(page)
    board = await standings.checked_page(
        call, Ranking("worth" if call.action == Action.SHARE_RICHEST else "net"), page
    )
    await posting.share(call, words.leaderboard(call.say, board, public=True))


async def _show(call: Call, ranking: str, page: int) -> None:
    board, say = (
        await standings.checked_page(
            call, Ranking("worth" if ranking == Action.RICHEST else "net"), page
        ),
        call.say,
    )
    buttons = components.pager(say, ranking, board.page, board.more)
    if board.rows:
        buttons.append(components.share(say, _SHARED[ranking], board.page))
    if last := await call.read(seasons.count_over):
        buttons.append(button(say("Past seasons"), Action.SEASON, last))
    await call.reply.page(words.leaderboard(say, board), Rows(buttons))


@feature.listener("app_command_completion")
async def note_return(tools: Tools, interaction: discord.Interaction, _command: object) -> None:
    """Rank someone who had left, or was only imported, from their next command."""
    guild_id, user = interaction.guild_id, interaction.user
    with suppress(UnavailableError):
        if guild_id and await tools.read(eligibility.is_thought_gone, guild_id, user.id):
            await tools.change(eligibility.note, guild_id, {user.id: user.display_name}, now_ms())
