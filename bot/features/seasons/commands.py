"""End a season, and look back at those that are over."""

from bot.casino import access
from bot.features.seasons import chore, words
from bot.features.seasons import rules as seasons
from bot.ids import Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.render import components
from bot.render.layout import Rows, button
from bot.store.chores import Kind
from bot.text.commands import listed
from game.words import phrase

feature = Feature(chores={Kind.SEASON: chore.turn, Kind.CROWN: chore.pass_crown})


@feature.command(
    "end-season", listed("Announce the podium and start all bankrolls afresh"), staff=True
)
@feature.button(Action.ASK_TO_END_SEASON, staff=True)
async def ask_to_end(call: Call) -> None:
    number, say = await call.read(seasons.number_to_end), call.say
    access.check_bot_can_post(call.request)
    choice = components.confirmation(say, say("End the season"), Action.END_SEASON, number)
    await call.reply.tell(words.question(number), choice)


@feature.button(Action.END_SEASON, staff=True)
async def end(call: Call, number: int) -> None:
    await call.change(seasons.end, number)
    await call.announce(phrase("The season is ending. Its podium comes once no hand is in play."))


@feature.button(Action.SEASON)
async def past_season(call: Call, number: int) -> None:
    require(number)
    podium, say = await call.read(seasons.podium, number), call.say
    pager = components.pager(say, Action.SEASON, number, podium.more)
    view = Rows([*pager, button(say("This season"), Action.RICHEST, 1)])
    await call.reply.page(words.past(say, podium, call.request.user_id), view)
