import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.casino.requests import RefusedError
from bot.features.events.event import Terms
from bot.features.events.series import Series, minute_of
from bot.features.events.words import WEEKDAYS
from tests.support.pages import tap
from tests.support.rigging import sql
from tests.support.room import text_of

DAY_S = 86_400
BERLIN = ZoneInfo("Europe/Berlin")


def ms(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * 1000


def sundays(at, last_day=0):
    return Series(Terms({}, 1, 0), 6, minute_of(at), last_day)


@pytest.mark.parametrize(
    ("at", "now", "start"),
    [
        ("20:00", "2027-03-20 00:00", "2027-03-21 19:00"),
        ("20:00", "2027-03-21 19:00", "2027-03-28 18:00"),  # the clocks have gone forward
        ("02:30", "2027-03-27 00:00", "2027-03-28 01:30"),  # a time that they skip
        ("02:30", "2027-10-30 00:00", "2027-10-31 00:30"),  # one that they repeat
        ("02:30", "2027-10-31 00:31", "2027-11-07 01:30"),
    ],
)
def test_it_keeps_its_time_of_day_across_daylight_saving(at, now, start):
    assert sundays(at).next_start(BERLIN, ms(now))[1] == ms(start)


def test_moving_the_zone_west_does_not_repeat_a_week():
    day, start_ms = sundays("20:00").next_start(BERLIN, ms("2027-01-09 00:00"))
    west = ZoneInfo("America/New_York")
    assert sundays("20:00", day).next_start(west, start_ms + 1)[1] == ms("2027-01-18 01:00")


def test_a_time_is_read_as_people_type_it():
    typed = ["20:00", "20", "8pm", " 8:00 P.M. ", "20h", "20.00", "2000", "２０：００"]
    assert {minute_of(each) for each in typed} == {20 * 60}
    assert (minute_of("12 am"), minute_of("12:30pm"), minute_of("0:05")) == (0, 750, 5)
    for bad in ["", "24:00", "20:60", "13pm", "0am", "noon", "-1", "9" * 30]:
        with pytest.raises(RefusedError, match="time of day"):
            minute_of(bad)


async def set_up(room):
    """Return the manager's page, and when the first event starts in seconds."""
    start = room.env.now() + timedelta(days=2)
    start = start.replace(hour=20, minute=0, second=0)
    options = {"weekly": WEEKDAYS[start.weekday()].text, "at": "8 pm", "rounds": 1, "prize": 50}
    answer = await room.manager.slash(room.channel, "blackjack-admin event", **options)
    return answer.response, int(start.timestamp())


async def skip_to(room, time_s):
    """Be down until a minute before, which is much quicker than idling for days."""
    await room.env.bot.finish()
    await room.env.advance_time(time_s - 60 - room.env.now().timestamp())
    await room.restart()
    await room.wait(60)


def posted(room):
    return [text_of(each) for each in room.channel.history() if not each.flags.ephemeral]


@pytest.mark.on_both_databases
async def test_sign_ups_open_by_themselves_and_it_is_played_each_week(room, event):
    page, start_s = await set_up(room)
    assert "20:00 (`UTC`)" in page.content and f"<t:{start_s}:f>" in page.content
    await skip_to(room, start_s - DAY_S - 5)
    assert posted(room) == []
    await room.wait(10)
    assert f"It starts <t:{start_s}:R>" in event.text
    for player in (room.alice, room.bob):
        await event.click(player, "Sign up")
    await skip_to(room, start_s + 10)
    await event.play(*event.threads, {room.alice: 50, room.bob: 10})
    assert room.bankroll(room.alice) == 1_050
    await skip_to(room, start_s + 6 * DAY_S + 10)
    assert f"It starts <t:{start_s + 7 * DAY_S}:R>" in event.text


async def test_three_in_a_row_that_nobody_joins_go_quietly_and_pause_it(room, event):
    _, start_s = await set_up(room)
    for week, joined in enumerate([False, True, False, False, False]):
        assert "paused" not in await room.admin("log")
        await skip_to(room, start_s + (7 * week - 1) * DAY_S + 10)
        assert "0 of 49" in event.text
        if joined:
            await event.click(room.alice, "Sign up")
        await skip_to(room, start_s + 7 * week * DAY_S + 10)
    await skip_to(room, start_s + 34 * DAY_S + 10)
    (only,) = posted(room)
    assert "it needed two players" in only
    assert "is paused, as nobody joined" in await room.admin("log")
    page = (await room.manager.slash(room.channel, "blackjack-admin settings")).response
    await tap(room.manager, page, "Events")
    assert "It is paused" in page.content
    assert "open for sign-ups" in await tap(room.manager, page, "Resume")
    assert "0 of 49" in event.text


async def test_weeks_missed_while_the_bot_was_down_are_not_made_up(room, event):
    _, start_s = await set_up(room)
    await skip_to(room, start_s - 600)
    for player in (room.alice, room.bob):
        await event.click(player, "Sign up")
    await skip_to(room, start_s + 30 * DAY_S)
    (only,) = posted(room)
    assert "I was offline" in only and event.threads == []
    await skip_to(room, start_s + 34 * DAY_S + 10)
    assert f"It starts <t:{start_s + 35 * DAY_S}:R>" in event.text and len(posted(room)) == 2


async def test_it_follows_a_changed_zone(room, event):
    _, start_s = await set_up(room)
    start_s -= 9 * 3_600
    await skip_to(room, start_s - DAY_S - 60)
    await room.admin("settings", timezone="Asia/Tokyo")
    await room.wait(70)
    assert re.findall(r"<t:(\d+):R>", event.text) == [str(start_s)]


async def test_it_waits_for_a_channel_that_has_another_event(room, event):
    await event.open(0)
    _, start_s = await set_up(room)
    await skip_to(room, start_s - 3_600)
    question = (await room.manager.click(event.message, label="Cancel event")).response
    await tap(room.manager, question, "Call it off")
    await room.wait(620)
    assert f"It starts <t:{start_s}:R>" in event.text


async def test_options_that_contradict_each_other_are_refused(room):
    both = {"weekly": "Monday", "at": "20:00"}
    for options in [{"weekly": "Monday"}, {"at": "20:00"}, both | {"starts_in": 5}]:
        assert "needs both" in await room.admin("event", **options)
    assert "time of day" in await room.admin("event", weekly="Monday", at="25:00")


async def test_a_weekly_event_that_is_taken_down_keeps_nobody_who_had_signed_up(room, event):
    at = room.env.now() + timedelta(hours=2)
    await room.admin("event", weekly=at.strftime("%A"), at=at.strftime("%H:%M"))
    await room.wait(10)
    for label in ("Sign up", "Withdraw"):
        await event.click(room.alice, label)
    assert sql(room.database, "SELECT user_id FROM visits") == [(room.alice.id,)]
    await room.wait(7_400)
    assert sql(room.database, "SELECT user_id FROM visits") == []
