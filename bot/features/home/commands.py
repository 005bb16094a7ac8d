"""The home menu and the rules."""

from bot.casino.table import current
from bot.features.home import menus, rules, words
from bot.features.home.menus import Entry, Page
from bot.features.home.rules import Visitor
from bot.ids import HOME, Action, Offer
from bot.interactions.call import Call, UseCase
from bot.interactions.feature import Feature
from bot.text.commands import listed
from game.words import phrase

feature = Feature()

_RULES_OF: dict[str, UseCase[[], current.Game]] = {
    Page.RULES: current.game,
    Action.HELP: current.table_here,
    Action.SOLO_HELP: current.solo,
}


@feature.command("help", listed("Your chips, the rules and everything that you can do"))
@feature.button(Action.HOME)
async def home(call: Call) -> None:
    visitor = await call.read(rules.visitor)
    filled = [page for page in menus.TITLES if _entries(call, page, visitor)]
    await call.show(menus.home_text(call.say, visitor), *menus.home_rows(visitor, filled))


@feature.button(*menus.TITLES)
async def submenu(call: Call) -> None:
    page = Page(call.action)
    if not (entries := _entries(call, page, await call.read(rules.visitor))):
        await home(call)  # which says what has changed since its button was drawn
        return
    # Pairs fit a phone in any language. The last two, which lead to a bet or to deleting data,
    # share the bottom row, where those pages have nothing that a second tap could harm.
    offers = [each.offer for each in entries]
    upper, last = offers[:-2], [*offers[-2:], HOME]
    pairs = (upper[start : start + 2] for start in range(0, len(upper), 2))
    await call.show(menus.page_text(call.say, page, entries), *pairs, last)


def _entries(call: Call, page: Page, visitor: Visitor) -> list[Entry]:
    return [each for each in menus.entries(page, visitor) if call.handles(each.offer)]


@feature.button(*_RULES_OF)
async def show_rules(call: Call) -> None:
    game, others = await call.read(_RULES_OF[call.action]), []
    if not game.solo:
        others.append(Offer(phrase("Solo rules"), Action.SOLO_HELP))
    elif not call.request.place.personal:
        others.append(Offer(phrase("Table rules"), Action.HELP))
    text = words.rules_text(call.say, game, call.services.public_url)
    await call.show(text, [*others, Offer(phrase("Privacy"), Action.PRIVACY), HOME])
