"""Show and share a player's card, with their statistics, their badges and the shop behind it."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

import discord
from discord.app_commands import describe

from bot.casino.economy import bankrolls
from bot.features.profile import rules, shop, shop_words, words
from bot.features.profile.badges import FOR_RARE_MOMENTS, FOR_SKILL
from bot.features.profile.chart import draw_bankroll
from bot.features.profile.items import ITEMS, Item, Slot
from bot.features.profile.picture import draw_preview, draw_profile
from bot.features.profile.rules import Profile
from bot.features.profile.shop import Visit
from bot.ids import HOME, Action, Offer
from bot.interactions import posting
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.render import layout
from bot.render.layout import Rows, Upload
from bot.render.picture.sketch import Look, Player
from bot.text.commands import listed
from game.words import Chips, phrase

feature = Feature()

_KINDS = (phrase("Badges for skill"), FOR_SKILL), (phrase("Rare moments"), FOR_RARE_MOMENTS)


class Step(StrEnum):
    # user id
    CARD = "profile"
    DETAILS = "profile-details"
    SHARE_DETAILS = "profile-share-details"
    BADGES = "badges"  # and which kind
    # menus of items
    FELTS = "shop-felts"
    BACKS = "shop-backs"
    # an item
    BUY = "shop-buy"
    USE = "shop-use"


@feature.command("stats", listed("A player's card, with statistics and badges"), extra=True)
@describe(player=listed("Whose statistics (default yours)"))
async def stats(call: Call, player: discord.User | None = None) -> None:
    await _show_card(call, player.id if player else call.request.user_id, player)


@feature.button(Action.STATS, extra=True)
async def own_card(call: Call) -> None:
    await _show_card(call, call.request.user_id)


@feature.button(Step.CARD, extra=True)
async def card(call: Call, user_id: int) -> None:
    await _show_card(call, user_id)


@feature.button(Action.SHARE_STATS, extra=True)
async def share_card(call: Call, user_id: int) -> None:
    await posting.share(call, *await _card(call, await call.read(rules.profile, user_id)))


async def _show_card(call: Call, user_id: int, user: discord.User | None = None) -> None:
    profile = await call.read(rules.profile, user_id)
    text, picture = await _card(call, profile, user)
    behind = [Offer(phrase("Share"), Action.SHARE_STATS, (user_id,), "primary")]
    if profile.stats:
        behind.append(Offer(phrase("Details"), Step.DETAILS, (user_id,)))
    if profile.badges is not None:
        behind.append(Offer(phrase("Badges"), Step.BADGES, (user_id, 0)))
    await call.show(text, behind, [*profile.next_steps, HOME], upload=picture)


async def _card(
    call: Call, profile: Profile, user: discord.User | discord.Member | None = None
) -> tuple[str, Upload | None]:
    say, picture = call.say, None
    if profile.has_picture:
        avatars, user_id = call.services.publisher.painter.avatars, profile.user_id
        if user := call.reply.interaction.user if user_id == call.request.user_id else user:
            avatars.notice(call.guild_id, user)
        names = (user.display_name, user.name) if user else (profile.name,)
        player = Player((*names, say("Player")), avatars.of(call.guild_id, [user_id]).get(user_id))
        job = partial(draw_profile, words.card(say, profile, player))
        picture = await _drawn(call, job, "profile.jpeg", words.card_alt_text(say, profile))
    return words.card_text(say, profile, pictured=bool(picture)), picture


@feature.button(Step.DETAILS, extra=True)
async def details(call: Call, user_id: int) -> None:
    text, chart = await _statistics(call, user_id)
    share = Offer(phrase("Share"), Step.SHARE_DETAILS, (user_id,), "primary")
    await call.show(text, [share, _back_to(user_id), HOME], upload=chart)


@feature.button(Step.SHARE_DETAILS, extra=True)
async def share_details(call: Call, user_id: int) -> None:
    await posting.share(call, *await _statistics(call, user_id))


async def _statistics(call: Call, user_id: int) -> tuple[str, Upload | None]:
    stats, say, chart = await call.read(bankrolls.statistics, user_id), call.say, None
    if len(points := stats.balances) > 1:
        job = partial(draw_bankroll, say, points)
        chart = await _drawn(call, job, "bankroll.png", words.chart_alt_text(say, points))
    return words.statistics(say, stats), chart


@feature.button(Step.BADGES, extra=True)
async def badges(call: Call, user_id: int, kind: int) -> None:
    require(kind < len(_KINDS))
    earned = await call.read(rules.badges_of, user_id)
    text = words.badges(call.say, user_id, *_KINDS[kind], earned)
    other = Offer(_KINDS[1 - kind][0], Step.BADGES, (user_id, 1 - kind), "primary")
    await call.show(text, [other, _back_to(user_id), HOME])


def _back_to(user_id: int) -> Offer:
    return Offer(phrase("Profile"), Step.CARD, (user_id,))


@feature.button(Action.SHOP, extra=True)
async def enter_shop(call: Call) -> None:
    await _show_shop(call, None)


@feature.button(Step.FELTS, Step.BACKS, extra=True)
async def preview(call: Call) -> None:
    picked = call.picked
    require(picked in map(str, ITEMS))
    await _show_shop(call, ITEMS[int(picked)])


@feature.button(Step.BUY, extra=True)
async def buy(call: Call, number: int) -> None:
    require(number in ITEMS)
    paid = await call.change(shop.buy, ITEMS[number])
    await _show_shop(call, ITEMS[number], paid=paid)
    if paid:
        await call.redraw_tables_of(call.request.user_id)


@feature.button(Step.USE, extra=True)
async def use(call: Call, number: int) -> None:
    require(number in ITEMS)
    await call.change(shop.use, ITEMS[number])
    await _show_shop(call, ITEMS[number])


async def _show_shop(call: Call, item: Item | None, *, paid: bool = False) -> None:
    visit, say = await call.read(shop.visit), call.say
    felt, back = visit.look_with(item)
    job = partial(draw_preview, Look(felt.art, back.art))
    picture = await _drawn(call, job, "preview.jpeg", shop_words.alt_text(say, felt, back))
    menus = [
        [layout.menu(say(prompt), step, _labels(call, visit, slot))]
        for prompt, step, slot in [
            (shop_words.FELTS, Step.FELTS, Slot.FELT),
            (shop_words.BACKS, Step.BACKS, Slot.BACK),
        ]
    ]
    steps = call.buttons(*(_to_get(visit, item) if item else []), HOME)
    text = shop_words.page(say, visit, item, paid=paid, pictured=bool(picture))
    await call.reply.page(text, Rows(*menus, steps), upload=picture)


def _labels(call: Call, visit: Visit, slot: Slot) -> dict[str, str]:
    shelf = (item for item in visit.stock if item.slot is slot)
    return {str(item.number): shop_words.label(call.say, visit, item) for item in shelf}


def _to_get(visit: Visit, item: Item) -> list[Offer]:
    if item in visit.in_use.values():
        return []
    if item in visit.owned:
        return [Offer(phrase("Use this one"), Step.USE, (item.number,), "success")]
    if shop.objection_to_buying(item, visit.balance):
        return []
    label = phrase("Buy for {price}", price=Chips(item.price))
    return [Offer(label, Step.BUY, (item.number,), "success")]


async def _drawn(call: Call, job: Callable[[], bytes], name: str, about: str) -> Upload | None:
    data = await call.services.publisher.painter.draw(job, call.guild_id)
    return Upload(name, data, about) if data else None
