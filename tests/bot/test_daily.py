import re

from tests.support.room import lit, private, text_of

DAY = 86_400


async def claims(room, *gaps):
    given = []
    for gap in gaps:
        await room.wait(gap)
        given.append(int(re.search(r"Here are (\d+)", await room.ask(room.alice, "daily"))[1]))
    return given


async def test_the_daily_grows_with_a_streak_up_to_its_cap_and_starts_over_after_a_gap(room):
    await room.admin("rewards", daily_cap=280)
    assert await claims(room, 0, DAY, DAY, DAY, 2 * DAY) == [200, 250, 280, 280, 200]


async def test_what_is_promised_for_tomorrow_is_what_comes(room):
    assert "1 day in a row" in (said := await room.ask(room.alice, "daily"))
    await room.wait(DAY)
    assert said.endswith("daily is 250.") and "gives 250" in await room.ask(room.alice, "balance")


async def test_streaks_can_be_turned_off(room):
    assert "on a streak: **off**" in await room.admin("rewards", daily=100, daily_cap=0)
    assert "in a row" not in await room.ask(room.bob, "daily")
    assert await claims(room, 0, DAY) == [100, 100]


async def test_a_day_on_which_the_bot_was_down_costs_nobody_their_streak(room):
    await room.ask(room.bob, "daily")
    assert await claims(room, 0) == [200]
    await room.restart(down_s=2 * DAY)
    assert await claims(room, 0) == [250]
    await room.wait(DAY)  # Bob has now missed a day on which he could have claimed
    assert "1 day in a row" in await room.ask(room.bob, "daily")


async def test_a_restart_excuses_no_missed_day(room):
    await claims(room, 0)
    await room.wait(DAY + 7_200)
    await room.restart(down_s=60)
    assert await claims(room, DAY) == [200]


async def test_the_daily_leads_to_a_hand_that_can_be_afforded(room):
    await room.deal("10 7", dealer="10 8", bet="all")
    await room.all_stay()
    await room.slash(room.alice, "end")
    page = (await room.slash(room.alice, "balance")).response
    assert list(lit(page)) == ["Daily", "Home"]
    await room.alice.click(page, label="Daily")
    play, _ = lit(page)
    amount = int(play.removeprefix("Play for "))
    assert "**200**" in page.content and amount < 200
    await room.alice.click(page, label=play)
    assert f"bet {amount}" in text_of(page)
    assert list(lit((await room.slash(room.alice, "daily")).response)) == ["Home"]


async def test_a_balance_during_a_break_advertises_nothing(room):
    await room.admin("give", player=room.alice, amount=1)
    asked = (await room.slash(room.alice, "break", length="1 day")).response
    await room.alice.click(asked, label=next(iter(lit(asked))))
    shown = await room.slash(room.alice, "balance")
    assert "on a break" in private(shown) and "daily" not in private(shown)
    assert list(lit(shown.response)) == ["Home"]
