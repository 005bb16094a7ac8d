"""The settings panel. Each tap reads the settings afresh, and each form says what it had shown."""

import zlib
from collections.abc import Awaitable, Iterator, Sequence
from enum import StrEnum

from bot.casino import access
from bot.casino.requests import RefusedError
from bot.casino.setting import Page, Setting, Zone
from bot.casino.settings import SETTINGS, Settings
from bot.features.settings import chore, forms, open_tables, permissions, rules, words, zones
from bot.ids import HOME, TO_LOG, TO_SETTINGS, Action, Offer, custom_id
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.house_rules import edge_of
from bot.publisher import members
from bot.render import components, layout, rules_form, settings_text
from bot.render.layout import Part, Rows
from bot.store.chores import Kind
from game.words import phrase

feature = Feature(chores={Kind.RECHECK: chore.recheck})


class Step(StrEnum):
    PAGE = "settings-page"  # its number
    PICK = "settings-pick"  # a menu, whose values are settings' numbers
    SET = "settings-set"  # a setting's number and stamp
    GIVE_BACK = "settings-give-back"  # a menu, whose values are the same two
    RESET = "settings-reset"  # the stamp of them all
    CONFIRM = "settings-confirm"  # a draft, and the page to return to or 0
    REGION = "settings-region"  # a menu; a setting's number
    CITIES = "settings-cities"  # a setting's number, a region's, and a page
    CITY = "settings-city"  # a menu; a setting's number and stamp, and which menu it is


_ELSEWHERE = (
    Offer(phrase("Lobby"), Action.LOBBY_PAGE),
    Offer(phrase("Events"), Action.EVENTS_PAGE),
    Offer(phrase("Moderation"), Action.MODERATION_PAGE),
    TO_LOG,
    Offer(phrase("Import and export"), Action.IMPORTS_PAGE),
)
_ON_PAGES = {Page.COMPETITIONS: [Offer(phrase("End the season"), Action.ASK_TO_END_SEASON)]}
_IN_A_MENU, _MENUS = 25, 4


def _number(key: str) -> int:
    """Name a setting by a number that no reordering changes, since ids hold only numbers."""
    return zlib.crc32(key.encode())


def _setting(number: int | str) -> Setting:
    found = [each for key, each in SETTINGS.items() if str(_number(key)) == str(number)]
    require(found)
    return found[0]


def _page(number: int) -> Page | None:
    require(number in (0, *Page))
    return Page(number) if number else None


def _menu(placeholder: str, labels: dict[str, str], step: Step, *numbers: int) -> list[Part]:
    return [layout.menu(placeholder, step, labels, *numbers)] if labels else []


def categories(call: Call) -> open_tables.Categories:
    return chore.categories_of(call.reply.interaction.guild)


def lacking(call: Call, server: Settings) -> list[str]:
    return permissions.lacking(call.say, call.reply.interaction.guild, call.request, server)


@feature.button(Action.SET_UP, Step.PAGE, staff=True)
async def open_page(call: Call, number: int = 0) -> None:
    await _show(call, await call.read(rules.current), _page(number))


async def _show(call: Call, server: Settings, page: Page | None, news: Sequence[str] = ()) -> None:
    if page:
        lines, rows = words.page(call.say, server, page), _page_rows(call, server, page)
    else:
        lines, rows = words.front(call.say, server), _front_rows(call, server)
    if news or not page:
        lines += lacking(call, server)
    await call.reply.page("\n".join([*news, "", *lines]).strip(), Rows(*rows))


def _front_rows(call: Call, server: Settings) -> Iterator[list[Part]]:
    own = (Offer(title, Step.PAGE, (page,), "primary") for page, title in words.TITLES.items())
    yield call.buttons(*own)
    yield call.buttons(*_ELSEWHERE)
    theirs = rules.open_to(call.request)
    reset = Offer(phrase("Back to all defaults"), Step.RESET, (rules.stamp(server, theirs),))
    yield call.buttons(*([reset] if any(map(server.is_chosen, theirs)) else []), HOME)


def _page_rows(call: Call, server: Settings, page: Page) -> Iterator[list[Part]]:
    say, theirs = call.say, rules.open_to(call.request)
    names = {key: say(SETTINGS[key].label) for key in words.keys_on(page) if key in theirs}
    every = {str(_number(key)): name for key, name in names.items()}
    chosen = {
        f"{_number(key)}:{rules.stamp(server, [key])}": name
        for key, name in names.items()
        if server.is_chosen(key)
    }
    yield _menu(say("Change a setting"), every, Step.PICK)
    yield _menu(say("Give one back to its default"), chosen, Step.GIVE_BACK)
    yield call.buttons(TO_SETTINGS, *_ON_PAGES.get(page, ()))


@feature.button(Step.PICK, staff=True)
async def pick(call: Call) -> None:
    server, setting = await call.read(rules.current), _setting(call.picked)
    if setting.managers_only:
        access.check_manager(call.request)
    if isinstance(setting.kind, Zone):
        await _ask_for_a_region(call, server, setting)
        return
    form_id = custom_id(Step.SET, _number(setting.key), rules.stamp(server, [setting.key]))
    await call.reply.ask(forms.of_one(call.say, form_id, server, setting))


@feature.button(Step.SET, staff=True)
async def set_one(call: Call, number: int, seen: int) -> None:
    setting = _setting(number)

    async def propose() -> rules.Change:
        changes = await vetted(call, forms.read(call.form, [setting.key]))
        return await call.change(rules.propose, changes, seen, categories(call))

    await _answer(call, setting.page, propose())


@feature.button(Step.GIVE_BACK, staff=True)
async def give_back(call: Call) -> None:
    number, _, seen = call.picked.partition(":")
    require(seen.isdecimal())
    setting = _setting(number)
    proposing = call.change(rules.propose, {setting.key: None}, int(seen), categories(call))
    await _answer(call, setting.page, proposing)


@feature.button(Step.RESET, staff=True)
async def reset(call: Call, seen: int) -> None:
    changes = dict.fromkeys(rules.open_to(call.request))
    await _answer(call, None, call.change(rules.propose, changes, seen, categories(call)))


@feature.button(Step.CONFIRM, staff=True)
async def confirm(call: Call, draft_id: int, page: int) -> None:
    await _answer(call, _page(page), call.change(rules.confirm, draft_id, categories(call)))


async def _answer(call: Call, page: Page | None, changing: Awaitable[rules.Change]) -> None:
    """Ask about a draft, or else show the page as it now is, under what happened."""
    try:
        made = await changing
    except RefusedError as refusal:
        await _show(call, await call.read(rules.current), page, [f"⚠️ {call.say(refusal.why)}"])
        return
    if not made.draft_id:
        await _show(call, made.new, page, [*words.saved(call.say, made), *doubts(call, made)])
        return
    buttons = call.buttons(
        Offer(phrase("Save"), Step.CONFIRM, (made.draft_id, page or 0), "success"),
        Offer(phrase("Cancel"), Step.PAGE, (page or 0,)),
    )
    lines = words.question(call.say, made, await edges(call, made) if made.alters_the_odds else [])
    await call.reply.page("\n".join(lines), Rows(buttons))


async def vetted(call: Call, changes: rules.Changes) -> rules.Changes:
    """Refuse a champion's role that the bot would not hand out. `@everyone` stands for none."""
    role_id = changes.get("champion_role")
    if role_id == call.guild_id:
        return changes | {"champion_role": None}
    if role_id:
        server = await call.read(rules.current)
        if why := members.objection_to_role(call.reply.interaction.guild, role_id, server):
            raise RefusedError(why)
    return changes


def doubts(call: Call, made: rules.Change) -> list[str]:
    is_new = made.new.champion_role and "champion_role" in made.keys
    doubt = members.doubt_about_role(call.reply.interaction.guild) if is_new else None
    return [call.say(doubt)] if doubt else []


async def edges(call: Call, made: rules.Change) -> list[str]:
    """Say what the house edge is at a new table, and in a solo hand if that differs."""
    say, (table, solo) = call.say, rules.games(made.new)
    lines = [rules_form.outcome(say, table, await edge_of(call, table))]
    if solo != table:
        edge = rules_form.edge(say, await edge_of(call, solo))
        lines.append(say("Solo hands have Vegas rules. {edge}", edge=edge))
    return lines


async def _ask_for_a_region(call: Call, server: Settings, setting: Setting) -> None:
    say, key = call.say, setting.key
    regions = {str(n): say(name) for n, name in enumerate(zones.REGIONS.values())}
    lines = [
        say("**Which region is this server in?**"),
        say(settings_text.named(key, settings_text.value(server, key))),
    ]
    menu = _menu(say("Pick a region"), regions, Step.REGION, _number(key))
    back = call.buttons(Offer(phrase("Cancel"), Step.PAGE, (setting.page,)))
    await call.reply.page("\n".join(lines), Rows(menu, back))


@feature.button(Step.REGION, staff=True)
async def pick_a_region(call: Call, number: int) -> None:
    require(call.picked.isdecimal())
    await list_cities(call, number, int(call.picked), 1)


@feature.button(Step.CITIES, staff=True)
async def list_cities(call: Call, number: int, region: int, page: int) -> None:
    say, server, setting = call.say, await call.read(rules.current), _setting(number)
    require(region < len(zones.REGIONS) and page)
    cities = zones.cities(say, list(zones.REGIONS)[region])
    lists = [cities[n : n + _IN_A_MENU] for n in range(0, len(cities), _IN_A_MENU)]
    seen = rules.stamp(server, [setting.key])
    menus = [
        _menu(f"{some[0][1]} … {some[-1][1]}", dict(some), Step.CITY, number, seen, n)
        for n, some in enumerate(lists[(page - 1) * _MENUS : page * _MENUS])
    ]
    buttons = components.pager(say, Step.CITIES, page, len(lists) > page * _MENUS, number, region)
    buttons += call.buttons(Offer(phrase("Cancel"), Step.PAGE, (setting.page,)))
    await call.reply.page(say("**Which city keeps your time?**"), Rows(*menus, buttons))


@feature.button(Step.CITY, staff=True)
async def pick_a_city(call: Call, number: int, seen: int, _menu: int) -> None:
    setting = _setting(number)
    require(isinstance(setting.kind, Zone))
    changes = {setting.key: zones.named(call.picked)}
    await _answer(call, setting.page, call.change(rules.propose, changes, seen, categories(call)))
