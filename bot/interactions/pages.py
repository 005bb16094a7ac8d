"""Paged answers, which a command opens and its buttons turn."""

from discord import ui

from bot.casino.economy import bankrolls, records
from bot.interactions.call import Call
from bot.render import reports
from bot.render.components import pager
from bot.render.ids import Action

Page = tuple[str, ui.View | None]


async def leaderboard(call: Call, ranking: Action, page: int) -> Page:
    by: bankrolls.Ranking = "balance" if ranking is Action.RICHEST else "net"
    wallets, more = await call.read(bankrolls.leaderboard, by, page)
    return reports.leaderboard(wallets, by, page, call.request.user_id), pager(ranking, page, more)


async def history(call: Call, page: int) -> Page:
    plays, more = await call.read(records.recent_plays, page)
    return reports.history(plays, page), pager(Action.HISTORY, page, more)
