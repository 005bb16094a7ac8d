import io
import re
from random import Random

import pytest
from PIL import Image

from bot.features.training import rules as training
from game.cards.card import pack
from game.training.progress import OpenHand
from tests.support.cards import cards, decks
from tests.support.rigging import change_rules, sql
from tests.support.room import VEGAS_FORM, lit, private
from tests.support.sums import keep_busy, work_out_first


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(training, "_random", Random(1))


def set_hand(room, text):
    """The learner's two cards, then the upcard."""
    ((state,),) = sql(room.database, "SELECT state FROM learners")
    learner = training._FORMAT.from_text(state)
    learner.progress.hand = OpenHand(learner.rules, pack(cards(text)))
    sql(room.database, "UPDATE learners SET state = :s", s=training._FORMAT.to_text(learner))


async def answer(room, drill, hand, label):
    set_hand(room, hand)
    ids = {b["label"]: b["custom_id"] for row in drill.components for b in row["components"]}
    stored = room.env.backend.get_message(room.channel.id, drill.id)
    await room.press((room.alice, ids[label]), message=stored)
    return drill.content.partition("\n")[0]


async def test_the_move_drill_explains_each_miss(room):
    drill = (await room.slash(room.alice, "train", decks=6)).response
    for hand, label, why in [
        ("10 6 10", "Surrender", "✅ Right: with hard 16 against 10, the move is Surrender."),
        ("10 6 10", "Stay", "loses more than surrendering"),
        ("10 2 4", "Hit", "too close to matter"),
        ("A♥ A 6", "Hit", "a pair of aces against 6"),
        ("6 5 6♥", "Hit", "worth twice the bet"),
        ("10 9 A", "Surrender", "better played out"),
        ("10 K 6", "Split", "a second bet"),
        ("4 3 10", "Double", "just one card"),
        ("4 3 10", "Stay", "can't bust"),
        ("10 3 9", "Stay", "too rare"),
        ("10 3 6", "Hit", "leave that risk"),
        ("10 9 6", "Hit", "more harm than good"),
    ]:
        assert why in await answer(room, drill, hand, label)
    assert "2 of 12" in drill.content
    await room.start(rules="European")
    drill = (await room.slash(room.alice, "train")).response
    assert "may yet make a blackjack" in await answer(room, drill, "6 5 A", "Double")
    assert room.bankroll(room.alice) is None


@pytest.mark.on_both_databases
async def test_progress_is_kept_in_a_dm_too_until_it_is_forgotten(room):
    alice = room.alice.user
    drill = (await alice.slash("blackjack train")).response
    await alice.click(drill, label="Stay")
    await room.restart()
    again = await room.slash(room.alice, "train")
    stale, stored = (
        lit(again.response)["Hit"],
        room.env.backend.get_message(room.channel.id, again.response.id),
    )
    await room.press((room.alice, stale), (room.alice, stale), message=stored)
    assert re.search(r"\d of 2\.", private(again))
    await room.forget(room.alice)
    assert "0 of 0" in await room.ask(room.alice, "train")


async def test_the_counting_drill_marks_running_and_true_counts(room):
    drill = (await room.slash(room.alice, "train")).response
    await room.alice.click(drill, label="Count cards")
    running = 0
    for _ in range(2):
        ranks = re.findall(r"(\w+)[♠♥♦♣]", drill.content)
        running += sum((rank in "23456") - (rank in ("10", *"JQKA")) for rank in ranks)
        await room.alice.click(drill, label=f"{running:+}".replace("+0", "0"))
        assert drill.content.startswith("✅")
        true = int(running / float(re.search(r"about ([\d.]+) deck", drill.content)[1]))
        await room.alice.click(drill, label=next(b for b in lit(drill) if int(b) != true))
        assert drill.content.startswith("❌") and "drop any fraction" in drill.content
    ranks = re.findall(r"(\w+)[♠♥♦♣]", drill.content)
    running += sum((rank in "23456") - (rank in ("10", *"JQKA")) for rank in ranks)
    await room.alice.click(drill, label=next(b for b in lit(drill) if int(b) != running))
    assert "the low cards add" in drill.content
    await room.alice.click(drill, label="Practise moves")
    assert "best move?" in drill.content


async def test_a_learner_can_practise_any_casinos_rules_and_have_their_chart(room, monkeypatch):
    await work_out_first(monkeypatch, surrender=False)
    drill = (await room.slash(room.alice, "train")).response
    vegas = await room.alice.click(drill, label="Chart")
    picture = Image.open(io.BytesIO(await vegas.response.attachments[0].read()))
    assert (
        picture.width == 720
        and "16: S S S S S H H R/h R/h R/h" in vegas.response.attachments[0].description
    )
    form = await room.alice.click(drill, label="House rules")
    told = await room.alice.submit_modal(
        form, VEGAS_FORM | {"switches": ["hole_card", "double_after_split"]}
    )
    assert "House edge" in private(told) and "Surrender" not in str(drill.components)
    assert "the move is Hit" in await answer(room, drill, "10 6 10", "Hit")
    keep_busy(monkeypatch, room)
    assert "no surrender" in (text := await room.ask(room.alice, "chart"))
    assert "13–16: S S S S S H H H H H" in text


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
    picked = await room.alice.select(history, first, custom_id="bj:review")
    assert "Perfect play" in private(picked) == await room.ask(room.alice, "review", round=first[0])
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
    stats = await room.ask(room.alice, "stats")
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
