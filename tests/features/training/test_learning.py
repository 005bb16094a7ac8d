import io
import re
from contextlib import contextmanager
from random import Random

import pytest
from PIL import Image

from bot.features.training import rules as training
from bot.turns import Limit
from game import CHIP, Move
from game.cards.card import pack
from game.training.counts import CountQuestion
from game.training.record import OpenHand, PracticeShoe
from tests.support.cards import cards
from tests.support.pages import home, tap
from tests.support.rigging import sql
from tests.support.room import VEGAS_FORM, lit, private
from tests.support.sums import keep_busy, work_out_first


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(training, "_random", Random(1))


@contextmanager
def stored_learner(room):
    ((state,),) = sql(room.database, "SELECT state FROM learners")
    yield (learner := training._FORMAT.from_text(state))
    sql(room.database, "UPDATE learners SET state = :s", s=training._FORMAT.to_text(learner))


def set_hand(room, text):
    """The learner's two cards, then the upcard."""
    with stored_learner(room) as learner:
        learner.progress.hand = OpenHand(learner.rules, pack(cards(text)))


async def press(room, drill, *custom_ids):
    stored = room.env.backend.get_message(room.channel.id, drill.id)
    await room.press(*((room.alice, each) for each in custom_ids), message=stored)


async def answer(room, drill, hand, label):
    """Swap the open question's cards for these, and answer that."""
    if "Ten more" in lit(drill):
        await room.alice.click(drill, label="Ten more")
    set_hand(room, hand)
    number = lit(drill)["Stay"].split(":")[2]
    await press(room, drill, f"bj:train-move:{number}:{list(Move).index(Move[label.upper()])}")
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
    assert "Question 3 of 10 · Right so far: 0 of 2." in drill.content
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
    assert re.search(r"Question 3 of 10 · Right so far: \d of 2\.", private(again))
    await room.forget(room.alice)
    await room.press((room.alice, stale), message=stored)
    assert "Question 1 of 10\n" in private(again)


def farthest_from(count, drill):
    choices = [label for label, custom_id in lit(drill).items() if "train-count" in custom_id]
    return max(choices, key=lambda label: abs(int(label) - count))


async def test_the_counting_drill_marks_running_and_true_counts(room):
    drill = await home(room, room.alice)
    await tap(room.alice, drill, "Learn", "Count cards")
    running = 0
    for _ in range(2):
        ranks = re.findall(r"(\w+)[♠♥♦♣]", drill.content)
        running += sum((rank in "23456") - (rank in ("10", *"JQKA")) for rank in ranks)
        await room.alice.click(drill, label=f"{running:+}".replace("+0", "0"))
        assert drill.content.startswith("✅")
        true = int(running / float(re.search(r"about ([\d.]+) deck", drill.content)[1]))
        await room.alice.click(drill, label=farthest_from(true, drill))
        assert drill.content.startswith("❌") and "drop any fraction" in drill.content
    ranks = re.findall(r"(\w+)[♠♥♦♣]", drill.content)
    running += sum((rank in "23456") - (rank in ("10", *"JQKA")) for rank in ranks)
    await room.alice.click(drill, label=farthest_from(running, drill))
    assert "the low cards add" in drill.content
    await room.alice.click(drill, label="Practise moves")
    assert "best move?" in drill.content


async def test_a_learner_can_practise_any_casinos_rules_and_have_their_chart(room, monkeypatch):
    await work_out_first(monkeypatch, surrender=False)
    drill = (await room.slash(room.alice, "train")).response
    await room.alice.click(drill, label="Chart")
    picture = Image.open(io.BytesIO(await drill.attachments[0].read()))
    assert picture.width == 720
    assert "16: S S S S S H H R/h R/h R/h" in drill.attachments[0].description
    await room.alice.click(drill, label="Carry on")
    form = await room.alice.click(drill, label="House rules")
    told = await room.alice.submit_modal(form, VEGAS_FORM | {"switches": ["no_surrender"]})
    assert "House edge" in private(told) and "Surrender" not in str(drill.components)
    assert "the move is Hit" in await answer(room, drill, "10 6 10", "Hit")
    keep_busy(monkeypatch, room)
    assert "no surrender" in (text := await room.ask(room.alice, "chart"))
    assert "13–16: S S S S S H H H H H" in text


async def test_a_set_of_ten_has_pictures_and_ends_with_what_to_work_on(room):
    drill = (await room.slash(room.alice, "train")).response
    answers = [("10 6 10", "Stay"), *[("6 5 6♥", "Hit")] * 3, *[("10 9 6", "Stay")] * 6]
    for number, (hand, label) in enumerate(answers, 1):
        (picture,) = drill.attachments
        assert Image.open(io.BytesIO(await picture.read())).size == (720, 600)
        assert f"Question {number} of 10" in drill.content and picture.description
        last = lit(drill)["Stay"]
        await answer(room, drill, hand, label)
    ending = drill.content.partition("\n\n")[2]
    assert ending.splitlines()[:5] == [
        "### You got 6 of 10 right",
        "❌" * 4 + "✅" * 6,
        "**To work on**",
        "- With hard 11 against 6, the move is **Double**.",
        "- With hard 16 against 10, the move is **Surrender**.",
    ]
    assert list(lit(drill)) == ["Ten more", "Chart", "Count cards", "Play for 10", "Home"]
    await press(room, drill, last)  # a second tap on the last answer
    assert drill.content == ending and not drill.attachments
    said = await tap(room.alice, drill, "Ten more")
    assert "Question 1 of 10 · Right in all your practice: 6 of 10." in said
    for _ in range(10):
        await answer(room, drill, "10 9 6", "Stay")
    assert "nothing to work on" in drill.content and "16 of 20" in drill.content
    await room.alice.click(drill, label="Play for 10")
    assert sql(room.database, "SELECT to_wallet FROM ledger ORDER BY id")[1] == (-10 * CHIP,)


async def test_questions_come_in_text_where_pictures_are_off_or_slow(room, monkeypatch):
    monkeypatch.setattr(room.env.bot.services.extras, "limits", [Limit(1, 0)] * 3)
    drill = (await room.slash(room.alice, "train")).response
    assert not drill.attachments and re.search("Dealer `.+` · You `.+`", drill.content)
    monkeypatch.setattr(room.env.bot.services.extras, "limits", [Limit(1, 1)] * 3)
    assert (await room.slash(room.alice, "train")).response.attachments
    await room.admin("settings", pictures=False)
    assert not (await room.slash(room.alice, "train")).response.attachments


async def test_counting_has_one_score_and_the_decks_that_were_asked_for(room):
    drill = (await room.slash(room.alice, "train", drill="Counting", decks=8)).response
    assert "The shoe has 8 decks." in drill.content and drill.attachments
    for number in range(1, 11):
        with stored_learner(room) as learner:
            right = learner.question.answer
        label = f"{right:+}".replace("+0", "0") if number < 8 else farthest_from(right, drill)
        await room.alice.click(drill, label=label)
        if number == 1:
            assert "Right so far: 1 of 1." in drill.content and "about 8 decks" in drill.content
    assert "You got 7 of 10 right" in drill.content
    assert drill.content.index("- The true count:") < drill.content.index("- The running count:")
    assert "The shoe has 8 decks." in await tap(room.alice, drill, "Ten more")


async def test_a_true_count_may_be_floored_or_truncated(room):
    shoes = (PracticeShoe(seed, decks=2, counted=26) for seed in range(999))
    shoe = next(
        each
        for each in shoes
        if (asked := CountQuestion.of(each)).before == -2 and {-3, -2, -1} <= {*asked.choices}
    )
    drill = (await room.slash(room.alice, "train", drill="Counting")).response
    for given, said in [(-2, "✅ Right: it is -2 if you round down"), (-1, "✅"), (-3, "❌")]:
        with stored_learner(room) as learner:
            learner.progress.shoe = shoe
        place = CountQuestion.of(shoe).choices.index(given)
        await press(room, drill, f"bj:train-count:{learner.progress.question}:{place}")
        assert drill.content.startswith(said)


async def test_a_count_left_open_by_release_1_1_is_answered_and_goes_on(room):
    state = (
        '{"version":1,"progress":{"running_counts":{"asked":4,"right":3},'
        '"shoe":{"seed":32,"decks":2,"showing":6},"question":7}}'
    )
    sql(room.database, "INSERT INTO learners VALUES (:user, :s)", user=room.alice.id, s=state)
    page = await home(room, room.alice)
    place = CountQuestion.of(PracticeShoe(32, 2, showing=6)).choices.index(-3)
    await press(room, page, f"bj:train-count:7:{place}")
    assert page.content.startswith("✅") and "What is the true count?" in page.content
