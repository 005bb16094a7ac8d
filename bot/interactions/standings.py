"""Read and show a page of a leaderboard, whichever feature's it is."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, TypeVar

from bot.casino.economy import leaderboards
from bot.casino.economy.leaderboards import Leaderboard, Ranking
from bot.ids import HOME, Action, Offer
from bot.interactions.call import Call
from bot.publisher import members
from bot.render.layout import Part, Rows
from bot.store import eligibility
from game.words import phrase

BANKROLL = Offer(phrase("Bankroll"), Action.RICHEST, (1,))
NET = Offer(phrase("Net winnings"), Action.WINNERS, (1,))
THIS_SEASON = Offer(phrase("This season"), Action.SEASON, (0, 1))

_ROLL_CALLS = 3


class _Board(Protocol):
    @property
    def in_doubt(self) -> list[int]: ...


B = TypeVar("B", bound=_Board)


def past_seasons(count: int) -> list[Offer]:
    return [Offer(phrase("Past seasons"), Action.SEASON, (count,))] if count else []


async def show(call: Call, text: str, paging: list[Part], views: Sequence[Offer]) -> None:
    """Show a page, with the buttons that turn it, those of the other views, and the way home."""
    others = call.buttons(*views, HOME)
    await call.reply.page(text, Rows(paging, others))


async def checked_page(call: Call, ranking: Ranking, page: int) -> Leaderboard:
    return await checked(call, lambda: call.read(leaderboards.leaderboard, ranking, page))


async def checked(call: Call, read: Callable[[], Awaitable[B]]) -> B:
    """Read a board, having checked that those on it are still in the server."""
    for _ in range(_ROLL_CALLS):
        board = await read()
        if not await call_the_roll(call, board.in_doubt):
            return board
    return await read()


async def call_the_roll(call: Call, user_ids: list[int]) -> bool:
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
