"""Read a page of a leaderboard for someone who is waiting for it."""

from bot.casino.economy import leaderboards
from bot.casino.economy.leaderboards import Leaderboard, Ranking
from bot.interactions.call import Call
from bot.publisher import members
from bot.store import eligibility

_ROLL_CALLS = 3


async def checked_page(call: Call, ranking: Ranking, page: int) -> Leaderboard:
    """Read a page, having checked that those on it are still in the server."""
    for _ in range(_ROLL_CALLS):
        board = await call.read(leaderboards.leaderboard, ranking, page)
        if not await check(call, board.in_doubt):
            return board
    return await call.read(leaderboards.leaderboard, ranking, page)


async def check(call: Call, user_ids: list[int]) -> bool:
    """Find out whether these users are still in the server, and say if anything was learned."""
    request = call.request
    others = [each for each in user_ids if each != request.user_id]
    names = await members.names_of(call.reply.interaction.guild, others)
    if request.user_id in user_ids:
        names[request.user_id] = request.name
    if names:
        await call.services.database.run(
            lambda tx: eligibility.note(tx, call.guild_id, names, request.now_ms)
        )
    return bool(names)
