"""Follow the season, end it, and look back at those that are over."""

from bot.casino import access
from bot.features.seasons import chore, crown, rules, words
from bot.ids import TO_SETTINGS, Action, confirming
from bot.interactions import posting, standings
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.render import components
from bot.store.chores import Kind
from bot.text.commands import listed
from game.words import phrase

feature = Feature(chores={Kind.SEASON: chore.turn, Kind.CROWN: crown.pass_on})

_SHARE = "share-season"  # page


@feature.command(
    "end-season", listed("Announce the podium and start all bankrolls afresh"), staff=True
)
@feature.button(Action.ASK_TO_END_SEASON, staff=True)
async def ask_to_end(call: Call) -> None:
    outlook = await call.read(rules.outlook_to_end)
    access.check_bot_can_post(call.request)
    choice = confirming(phrase("End the season"), Action.END_SEASON, outlook.season.number)
    await call.show(words.question(call.say, outlook), [*choice, TO_SETTINGS])


@feature.button(Action.END_SEASON, staff=True)
async def end(call: Call, number: int) -> None:
    await call.change(rules.end, number)
    ending = phrase("The season is ending. Its podium comes once no hand is in play.")
    await call.show(ending, [TO_SETTINGS])


@feature.button(Action.SEASON, extra=True)
async def show(call: Call, number: int, page: int = 1) -> None:
    """Show a past season's podium, or for 0 a page of the season under way."""
    require(page)
    outlook, say = await call.read(rules.outlook), call.say
    season = outlook.season
    if number or season.podiums == season.number:  # then its wallets are being reset
        await _show_podium(call, number or season.number)
        return
    board = await standings.checked_page(call, outlook.ranking, page)
    paging = components.pager(say, Action.SEASON, board.page, board.more, 0)
    if board.rows:
        paging.append(components.share(say, _SHARE, board.page))
    views = standings.BANKROLL, standings.NET, *standings.past_seasons(season.podiums)
    await standings.show(call, words.under_way(say, outlook, board), paging, views)


@feature.button(_SHARE, extra=True)
async def share(call: Call, page: int) -> None:
    require(page)
    outlook = await call.read(rules.outlook_to_end)
    board = await standings.checked_page(call, outlook.ranking, page)
    await posting.share(call, words.under_way(call.say, outlook, board, public=True))


async def _show_podium(call: Call, number: int) -> None:
    podium, say = await call.read(rules.podium, number), call.say
    paging = components.pager(say, Action.SEASON, number, podium.more)
    text = words.past(say, podium, call.request.user_id)
    await standings.show(call, text, paging, [standings.THIS_SEASON])
