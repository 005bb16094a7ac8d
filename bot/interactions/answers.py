"""Answers that both a command and a button give."""

from discord import InteractionResponseType, ui

from bot.casino.economy import bankrolls, records
from bot.casino.table import lifecycle
from bot.casino.table.frame import Frame
from bot.interactions.call import Call
from bot.render import guides, reports
from bot.render.components import pager
from bot.render.ids import Action
from game.words import phrase

Page = tuple[str, ui.View | None]


async def help(call: Call) -> None:
    await call.reply.tell(guides.help_text(call.say, await call.read(lifecycle.rules_here)))


async def daily(call: Call) -> None:
    await call.reply.tell(reports.daily(*await call.change(bankrolls.claim_daily)))
    await call.redraw_tables_of(call.request.user_id)


async def leaderboard(call: Call, ranking: Action, page: int) -> Page:
    by: bankrolls.Ranking = "balance" if ranking is Action.RICHEST else "net"
    board = await call.read(bankrolls.leaderboard, by, page)
    return reports.leaderboard(call.say, board, call.request.user_id), pager(
        call.say, ranking, page, board.more
    )


async def history(call: Call, page: int) -> Page:
    plays, more = await call.read(records.recent_plays, page)
    return reports.history(call.say, plays, page), pager(call.say, Action.HISTORY, page, more)


async def bring_down(call: Call, frame: Frame) -> None:
    reply = call.reply
    if not await call.services.dispatcher.bring_down(frame, reply):
        await reply.tell(
            phrase("I couldn't post the table just now. Try `/blackjack table` again.")
        )
    elif reply.interaction.response.type is not InteractionResponseType.channel_message:
        await reply.tell(phrase("The table is at the bottom of the chat."))
