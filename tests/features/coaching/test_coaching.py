"""Hints, reviews and the habits that they price."""

import re

from tests.support.cards import decks
from tests.support.pages import tap
from tests.support.rigging import change_rules, sql
from tests.support.room import lit, plain, private, text_of
from tests.support.sums import keep_busy


async def test_review_waits_for_the_round_and_takes_any_from_history(room):
    await room.deal("10 9", "10 9", dealer="10 8")
    await room.all_stay()
    room.stack("10 9", "10 9", dealer="10 8", then="K")
    for member in (room.alice, room.bob):
        await room.click(member, "100")
    assert "the one before it" in await room.ask(room.alice, "review")
    await room.click(room.alice, "Hit")
    assert "isn't over yet" in await room.ask(room.alice, "review")
    await room.wait(31)
    assert re.search(
        r"\*\*Stay\*\* was best, by [\d.]+ chips on average", await room.ask(room.alice, "review")
    )
    timed_out = await room.ask(room.bob, "review")
    assert "Perfect" not in timed_out and "no decision" in timed_out
    history = (await room.slash(room.alice, "history")).response
    first = re.findall(r"`(\w+-1)`", history.content)
    await room.alice.select(history, first, custom_id="bj:review")
    by_id = await room.ask(room.alice, "review", round=first[0])
    assert "Perfect play" in plain(history.content) == by_id
    assert "not in your history" in await room.ask(room.carol, "review", round=first[0])


async def test_following_hint_is_never_a_mistake_and_habits_are_priced(room):
    await room.start(players=1)
    for hint in (True, False, False):
        room.stack("10 6", dealer="7 10", then="6 9 " * 400)
        await room.click(room.alice, "100")
        if hint:
            told = private(await room.click(room.alice, "Hint"))
            assert "Best move: Stay" in told and "says Hit, but the cards left" in told
        await room.click(room.alice, "Stay")
        if hint:
            assert "no moves yet" in await room.ask(room.alice, "stats")
    stats = await habits_of(room, room.alice)
    assert re.search(
        r"- Stay with hard 16 against 7, where Hit is better: 2 times, costing 1\d\.?\d* chips",
        stats,
    )


async def test_a_difference_too_small_to_matter_is_called_so(room):
    await room.deal("10 2", dealer="4 10", bet=1, decks=6, then=decks(4, less="10 2 4 10"))
    hint = private(await room.click(room.alice, "Hint"))
    assert "loses 0.21 chips" in hint and "too close to matter" in hint
    await room.click(room.alice, "Stay" if "Best move: Hit" in hint else "Hit")
    await room.all_stay()
    assert "too close to matter" in await room.ask(room.alice, "review")


async def test_with_no_hole_card_the_hint_says_what_a_surrender_risks(room, monkeypatch):
    keep_busy(monkeypatch, room, long_jobs_only=True)
    await room.start(rules="European", players=1)
    change_rules(room.database, surrender=True)
    room.stack("10 6", dealer="10", then=decks(4, less="10 6 10"))
    await room.click(room.alice, "100")
    assert "all of it to a dealer's blackjack" in private(await room.click(room.alice, "Hint"))


async def test_a_hint_is_short_and_leads_to_the_chart(room):
    await room.deal("10 6", dealer="10 8", rules="Vegas")
    hint = (await room.click(room.alice, "Hint")).response
    first, *others = hint.content.splitlines()
    assert first.startswith("**Best move: Surrender**") and len(others) <= 6
    await room.alice.click(hint, label="Chart")
    assert "Basic strategy:** Vegas" in hint.content and hint.attachments


async def test_following_the_chart_is_no_mistake_when_the_shoe_overrules_it(room):
    await room.deal("10 5", dealer="10 8", then="K Q J 10 9 8 7 2 " * 3, rules="Vegas", decks=1)
    assert "says Hit, but the cards left" in private(await room.click(room.alice, "Hint"))
    await room.click(room.alice, "Hit")
    said = await room.ask(room.alice, "review")
    assert "Perfect play" in said and "overruled the chart, in favour of **Surrender**" in said
    assert "was best" not in said and "would have been worth" not in said


async def test_a_review_counts_only_a_players_own_mistakes(room):
    await room.deal("2 3", "10 8", dealer="10 8", then="4 " + decks(4, less=""))
    await room.click(room.alice, "Hit")
    await room.wait(31)
    await room.click(room.bob, "Stay")
    said = await room.ask(room.alice, "review")
    assert said.startswith("**Your own moves were right.** You lost 100 chips")
    assert "You broke even" in await room.ask(room.bob, "review")
    room.stack("5 6", "10 9", dealer="10 8", then=decks(4, less=""))
    await room.wait(2)
    for member in (room.alice, room.bob):
        await room.bet(member, 100)
    await room.all_stay()
    assert (await room.ask(room.alice, "review")).startswith("**You made 1 mistake.**")


async def test_insuring_is_one_habit_whatever_the_hand(room):
    await room.start(rules="Vegas", players=1)
    for hand in ("10 9", "10 8", "K Q", "A 9"):
        room.stack(hand, dealer="A 7", then=decks(4, less=""))
        await room.wait(2)
        await room.bet(room.alice, 100)
        await room.click(room.alice, "Insurance")
        await room.all_stay()
    assert re.search(
        r"Insurance with any hand against an ace, where No insurance is better: "
        r"4 times, costing 1\d\.?\d* chips",
        await habits_of(room, room.alice),
    )


async def habits_of(room, member):
    return await tap(member, (await room.slash(member, "stats")).response, "Details")


async def test_a_review_leads_on_with_a_bet_that_can_be_afforded(room):
    async def review():
        return (await room.slash(room.alice, "review")).response

    await room.deal("10 6", dealer="10 8", bet="600")
    await room.all_stay()
    assert not any(label.startswith("Play") for label in lit(await review()))  # she has a seat
    await room.ask(room.alice, "end")
    page, twin = await review(), await review()
    label = next(iter(lit(page)))
    assert 1 <= int(label.removeprefix("Play for ")) <= 40  # of the 400 that are left
    await room.alice.click(page, label=label)
    assert "Dealer" in text_of(page) and room.bankroll(room.alice) != 400
    hands = sql(room.database, "SELECT count(*) FROM ledger")
    await room.alice.click(twin, label=label)
    assert sql(room.database, "SELECT count(*) FROM ledger") == hands


async def test_a_review_offers_the_daily_to_the_broke_and_no_bet_to_the_banned(room):
    await room.deal("10 6", dealer="10 8", bet="all")
    await room.all_stay()
    await room.ask(room.alice, "end")
    assert next(iter(lit((await room.slash(room.alice, "review")).response))) == "Daily"
    await room.admin("ban", player=room.alice)
    offered = lit((await room.slash(room.alice, "review")).response)
    assert list(offered) == ["Practise moves", "History", "Home"]
