"""A player's past rounds."""

from bot.casino.economy import records, sharing
from bot.casino.markup import mention
from bot.ids import HOME, Action
from bot.interactions import posting
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.render import components, reports
from bot.render.layout import Rows
from bot.text.commands import listed

feature = Feature()


@feature.command("history", listed("Your recent rounds, card by card"), extra=True)
@feature.button(Action.MY_ROUNDS, extra=True)
async def history(call: Call) -> None:
    await turn_to(call, 1)


@feature.button(Action.HISTORY, extra=True)
async def turn_to(call: Call, page: int) -> None:
    require(page)
    (plays, more), say = await call.read(records.recent_plays, page), call.say
    view = Rows(
        [*components.share_rounds(say, plays)],
        [components.review_menu(say, plays)],
        [*components.pager(say, Action.HISTORY, page, more), *call.buttons(HOME)],
    )
    await call.reply.page(reports.history(say, plays, page), view)


@feature.button(Action.SHARE_ROUND)
async def share_round(call: Call, table_id: int, number: int) -> None:
    (play, is_solo), say = await call.change(sharing.share_round, table_id, number), call.say
    text = reports.round_of(say, play, mention(call.request.user_id))
    if is_solo:
        text += "\n-# " + say(
            "Anyone here can now verify the shoe that dealt this round, with all of its rounds, "
            "but no other."
        )
    await posting.post(call, text)
