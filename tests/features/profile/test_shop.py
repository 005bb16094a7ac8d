import io

import discord
import pytest
from PIL import Image

from bot.features.profile.items import ITEMS, Slot
from bot.render.picture.looks import BACKS, FELTS
from bot.turns import QueueFullError
from tests.support import seasons
from tests.support.pages import home, tap
from tests.support.rigging import choose, sql
from tests.support.room import alt_text_of, lit, parts

BUY_CRIMSON, BUY_OCEAN = "bj:shop-buy:101", "bj:shop-buy:1"


async def enter(room, member):
    page = await home(room, member)
    await tap(member, page, "More", "Shop")
    return page


def on_sale(page):
    menus = parts(page, discord.ui.Select)
    return {each.label: (menu.custom_id, each.value) for menu in menus for each in menu.options}


async def preview(member, page, label):
    menu, value = on_sale(page)[label]
    await member.select(page, [value], custom_id=menu)
    return page.content


async def press(room, member, custom_id):
    """Tap a button of a shop that was opened earlier."""
    page = room.env.backend.get_message(room.channel.id, (await home(room, member)).id)
    (answer,) = await room.press((member, custom_id), message=page)
    return answer.response.content


async def felt_of(message):
    """Name the felt by the colour beside the dealer's cards."""
    picture = Image.open(io.BytesIO(await message.attachments[0].read()))
    _, green, blue = picture.getpixel((14, 200))
    return "ocean" if blue > green else "emerald"


def purchases(room):
    return sql(room.database, "SELECT to_wallet FROM ledger WHERE kind = 'purchase'")


@pytest.mark.on_both_databases
async def test_a_felt_is_previewed_bought_and_dresses_its_owners_games_alone(room):
    await seasons.play(room, {room.alice: 300})
    page = await enter(room, room.alice)
    assert await felt_of(page) == "emerald" and list(lit(page)) == ["Home"]
    assert "It costs **1,000** chips" in await preview(room.alice, page, "Ocean felt · 1,000")
    assert await felt_of(page) == "ocean" and purchases(room) == []
    assert "You bought it for 1,000" in await tap(room.alice, page, "Buy for 1,000")
    assert "Bankroll: 300 · net +300" in await room.ask(room.alice, "stats")

    async def felts():
        await room.start()
        shown = [room.table]
        for member, command in (room.alice, "stats"), (room.alice, "play"), (room.bob, "play"):
            options = {"bet": "1"} if command == "play" else {}
            shown.append((await room.slash(member, command, **options)).response)
        return [await felt_of(each) for each in shown]

    assert await felts() == ["ocean", "ocean", "ocean", "emerald"]


async def test_what_is_owned_can_be_chosen_again_for_nothing(room):
    await press(room, room.alice, BUY_CRIMSON)
    page = await enter(room, room.alice)
    assert "This one is yours" in await preview(room.alice, page, "Navy cards · yours")
    assert "You are using this one" in await tap(room.alice, page, "Use this one")
    assert {"Crimson cards · yours", "Navy cards · in use"} <= on_sale(page).keys()
    await press(room, room.alice, BUY_CRIMSON)
    assert room.bankroll(room.alice) == 400


@pytest.mark.on_both_databases
async def test_taps_at_one_instant_buy_once_and_cannot_overdraw(room):
    page = room.env.backend.get_message(room.channel.id, (await enter(room, room.alice)).id)
    taps = [(room.alice, BUY_CRIMSON)] * 2 + [(room.bob, BUY_CRIMSON), (room.bob, BUY_OCEAN)]
    await room.press(*taps, message=page)
    assert room.bankroll(room.alice) == 400 and room.bankroll(room.bob) in (0, 400)
    assert len(purchases(room)) == 2


async def test_chips_on_a_table_cannot_be_spent_and_the_table_shows_what_is_left(room):
    await room.deal("10 9", dealer="10 8")
    assert "100 chips more than you have" in await press(room, room.alice, BUY_OCEAN)
    await press(room, room.alice, BUY_CRIMSON)
    assert "bankroll 300" in alt_text_of(room.table)
    await room.click(room.alice, "Stay")
    assert room.bankroll(room.alice) == 500


async def test_a_prize_comes_with_its_badge_and_in_no_other_way(room):
    await seasons.play(room, {room.alice: 100})
    page = await enter(room, room.alice)
    said = await preview(room.alice, page, "Gilded cards · comes with a badge")
    assert "**Main event** badge: Win an event." in said and list(lit(page)) == ["Home"]
    assert "not for sale" in await press(room, room.alice, "bj:shop-buy:106")
    for unowned in 106, 4:
        assert "don't own" in await press(room, room.alice, f"bj:shop-use:{unowned}")
    assert "know that button" in await press(room, room.alice, "bj:shop-buy:99")
    sql(room.database, "UPDATE wallets SET events_won = 1")
    assert "You are using this one" in await press(room, room.alice, "bj:shop-use:106")
    choose(room.database, room.guild.id, badges=False)
    listed = on_sale(await enter(room, room.alice))
    assert "Gilded cards · in use" in listed and not any("badge" in each for each in listed)


async def test_purchases_outlast_a_season_and_an_import_and_go_with_forget_me(room):
    await seasons.set_up(room, season_ranks="Bankroll")
    await seasons.play(room, {room.alice: 100})
    page = await enter(room, room.alice)
    assert "can cost you places" in await preview(room.alice, page, "Ocean felt · 1,000")
    await tap(room.alice, page, "Buy for 1,000")
    await room.confirm("end-season")
    await room.confirm("import", file=("balances.csv", f"id,total\n{room.alice.id},77".encode()))
    assert room.bankroll(room.alice) == 77
    assert "Ocean felt · in use" in on_sale(await enter(room, room.alice))
    await room.forget(room.alice)
    assert "Ocean felt · 1,000" in on_sale(await enter(room, room.alice))
    assert sql(room.database, "SELECT * FROM looks") == []


async def test_a_ban_a_break_a_channel_and_a_seasons_end_each_stop_a_purchase(room):
    await room.admin("ban", player=room.alice)
    assert "banned" in await press(room, room.alice, BUY_CRIMSON)
    sql(room.database, "INSERT INTO breaks VALUES (:user, 9999999999999)", user=room.bob.id)
    assert "on a break" in await press(room, room.bob, BUY_CRIMSON)
    choose(room.database, room.guild.id, channels=[1])
    assert "played only in" in await press(room, room.carol, BUY_CRIMSON)
    choose(room.database, room.guild.id, channels=[])
    await room.slash(room.carol, "start")
    room.stack("10 9", dealer="10 8")
    await room.bet(room.carol, 100)
    await room.click(room.carol, "Deal")
    await room.confirm("end-season")
    assert "season is ending" in await press(room, room.carol, BUY_CRIMSON)
    assert purchases(room) == []


async def test_with_the_shop_off_nothing_is_sold_or_worn_and_nothing_is_lost(room):
    await press(room, room.alice, BUY_OCEAN)
    for is_on, felt in (False, "emerald"), (True, "ocean"):
        choose(room.database, room.guild.id, shop=is_on)
        card = (await room.slash(room.alice, "stats")).response
        assert (await felt_of(card), "Shop" in lit(card)) == (felt, is_on)
        assert ("turned off" in await press(room, room.bob, BUY_CRIMSON)) != is_on


async def test_the_shop_says_when_a_look_cannot_be_seen(room, monkeypatch):
    async def full(*_):
        raise QueueFullError

    choose(room.database, room.guild.id, pictures=False)
    monkeypatch.setattr(room.env.bot.services.publisher.painter.worker, "run", full)
    said = (await enter(room, room.alice)).content
    assert "Pictures are off" in said and "couldn't draw the preview" in said


@pytest.mark.parametrize(("slot", "drawn"), [(Slot.FELT, FELTS), (Slot.BACK, BACKS)])
def test_every_look_that_can_be_drawn_is_in_the_shop(slot, drawn):
    assert [item.art for item in ITEMS.values() if item.slot is slot] == list(drawn)
