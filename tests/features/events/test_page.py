from datetime import timedelta

import discord
import pytest

from tests.support.pages import tap
from tests.support.rigging import sql
from tests.support.room import lit, private, text_of

TERMS = {"rules": ["Classic"], "rounds": ["5"], "prize": "1.5k"}


@pytest.fixture
async def page(room):
    page = (await room.manager.slash(room.channel, "blackjack-admin settings")).response
    assert "No event is on" in await tap(room.manager, page, "Events")
    return page


async def fill(room, page, label, **answers):
    form = await room.manager.click(page, label=label)
    return await room.manager.submit_modal(form, TERMS | answers)


def soon(room, hours):
    start = room.env.now() + timedelta(hours=hours)
    return {"weekday": [str(start.weekday())], "time": f"{start:%H:%M}"}


async def test_an_event_is_made_and_cancelled_in_another_channel_by_tapping(room, event, page):
    event.hall = room.guild.create_text_channel("events")
    await room.env.settle()
    await room.manager.select(page, [event.hall])
    await fill(room, page, "New event", starts_in=["10"])
    assert event.hall.mention in page.content and "open for sign-ups, and starts" in page.content
    assert "Classic rules · 5 rounds" in event.text and "Prize: **1,500**" in event.text
    await room.manager.select(page, [room.channel])
    assert f"Also in: {event.hall.mention}" in page.content
    await room.manager.select(page, [event.hall])
    for player in (room.alice, room.bob):
        await event.click(player, "Sign up")
    await event.start()
    assert "being played" in await tap(room.manager, page, "Cancel event", "Back")
    assert "was cancelled" in await tap(room.manager, page, "Cancel event", "Call it off")
    assert list(lit(page)) == ["New event", "Weekly event", "Settings"]
    assert "was cancelled" in event.text


async def test_a_weekly_event_is_made_changed_and_stopped_by_tapping(room, event, page):
    await fill(room, page, "Weekly event", **soon(room, 5))
    first = event.message.id
    await fill(room, page, "Change the weekly event", **soon(room, 6), prize="")
    await room.wait(6)
    (shown,) = [each for each in room.channel.history() if "Blackjack event" in text_of(each)]
    assert shown.id != first and "Prize" not in event.text
    await event.click(room.alice, "Sign up")
    stop = lit(page)["Stop repeating"]
    assert "no longer repeats" in await tap(room.manager, page, "Stop repeating")
    await room.wait(6)
    assert "1 of 49" in event.text, "one that someone has joined is still played"
    assert "no weekly event" in private(*await room.press((room.manager, stop)))
    assert sql(room.database, "SELECT kind FROM panels") == [("event",)]
    log = await room.admin("log")
    assert "set up a weekly event" in log and "stopped the weekly event" in log


async def test_a_bad_answer_is_refused_with_its_cause(room, page):
    for prize in ["all", "-5", "9" * 30, "1.5"]:
        assert "whole number" in private(
            await fill(room, page, "New event", prize=prize, starts_in=["0"])
        )
    refused = await fill(room, page, "Weekly event", weekday=["0"], time="late")
    assert "time of day" in private(refused)
    assert sql(room.database, "SELECT id FROM panels") == []


async def test_only_staff_use_it_and_only_where_they_and_the_bot_may(room, event, page):
    await event.open(0)
    here = room.channel.id
    for action in ["events-page", "ask-event", "ask-series", "resume-series", "stop-series"]:
        assert "Manage Server" in private(*await room.press((room.bob, f"bj:{action}:{here}")))
    for who, right, said in [
        (room.manager, "view_channel", "that you can see"),
        (room.env.bot.user, "send_messages", "**Send Messages**"),
        (room.env.bot.user, "create_public_threads", "**Create Public Threads**"),
    ]:
        barred = {who: discord.PermissionOverwrite(**{right: False})}
        channel = room.guild.create_text_channel("barred", overwrites=barred)
        await room.env.settle()
        assert said in private(*await room.press((room.manager, f"bj:ask-event:{channel.id}")))


@pytest.mark.parametrize("started", [False, True])
async def test_narrowing_the_channels_calls_off_an_event_left_outside(room, event, started):
    await event.open(2, prize=500)
    if started:
        await event.start()
    await room.allow(channels=[room.guild.create_text_channel("casino")])
    await room.wait(12)
    assert "no longer played in this channel" in event.text and lit(event.message) == {}
    for room.channel in event.threads:
        assert "no longer played in this channel" in room.text
    assert sql(room.database, "SELECT * FROM ledger WHERE kind = 'prize'") == []


async def test_a_weekly_event_left_outside_is_on_hold_until_play_returns(room, event, page):
    await fill(room, page, "Weekly event", **soon(room, 25))
    await room.allow(channels=[room.guild.create_text_channel("casino")])
    await room.manager.select(page, [room.channel])
    assert "on hold" in page.content
    await room.restart(down_s=3_700)
    assert sql(room.database, "SELECT kind FROM panels") == [("series",)]
    await room.allow(channels=[room.channel])
    await room.wait(6)
    assert "0 of 49" in event.text
