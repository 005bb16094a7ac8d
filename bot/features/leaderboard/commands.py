"""Show and share a leaderboard."""

from functools import partial

from discord.app_commands import Range, choices, describe

from bot.casino.economy import leaderboards
from bot.features.leaderboard import words
from bot.features.seasons import rules as seasons
from bot.ids import Action
from bot.interactions import posting
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.options import one_of
from bot.publisher import members
from bot.render import components
from bot.render.layout import Rows, button
from bot.text.commands import listed

feature = Feature()


_ROLL_CALLS = 3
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
    board = await _board(call, "worth" if call.action == Action.SHARE_RICHEST else "net", page)
    await posting.share(call, words.leaderboard(call.say, board, public=True))


async def _show(call: Call, ranking: str, page: int) -> None:
    board, say = await _board(call, "worth" if ranking == Action.RICHEST else "net", page), call.say
    buttons = components.pager(say, ranking, board.page, board.more)
    if board.rows:
        buttons.append(components.share(say, _SHARED[ranking], board.page))
    if last := await call.read(seasons.count_over):
        buttons.append(button(say("Past seasons"), Action.SEASON, last))
    await call.reply.page(words.leaderboard(say, board), Rows(buttons))


async def _board(call: Call, by: leaderboards.Ranking, page: int) -> leaderboards.Leaderboard:
    """Read a page, having checked that those on it are still in the server."""
    request = call.request
    for _ in range(_ROLL_CALLS):
        board = await call.read(leaderboards.leaderboard, by, page)
        others = [user_id for user_id in board.unseen if user_id != request.user_id]
        names = await members.names_of(call.reply.interaction.guild, others)
        if request.user_id in board.unseen:
            names[request.user_id] = request.name
        if not names:
            return board
        scope, now_ms = request.place.bank.scope, request.now_ms
        note = partial(leaderboards.note_members, scope=scope, names=names, now_ms=now_ms)
        await call.services.database.run(note)
    return await call.read(leaderboards.leaderboard, by, page)
