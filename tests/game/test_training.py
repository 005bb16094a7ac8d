import io
import json
import sys
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from game import CLASSIC, EUROPEAN, VEGAS, IllegalMoveError, Move
from game.cards.card import pack
from game.strategy.chart import chart_for, costs
from game.strategy.situation import Situation
from game.terminal.cli import main
from game.training.counts import CountQuestion, answer_count, ask_count
from game.training.moves import answer_move, ask_move
from game.training.record import FORMAT, MAX_WEAK_SPOTS, OpenHand, PracticeShoe, TrainingRecord
from tests.support.cards import cards

TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0)  # the rest are -1


def answered(hand, upcard, move, rules=VEGAS, record=None):
    record = record or TrainingRecord()
    record.hand = OpenHand(rules, pack(cards(f"{hand} {upcard}")))
    return answer_move(record, chart_for(rules), move)


@pytest.mark.parametrize(
    ("hand", "upcard", "move", "rules", "why"),
    [
        ("10 6", "10", Move.HIT, VEGAS, "Surrender. Played out, this hand loses more"),
        ("8 8", "6", Move.STAY, VEGAS, "Split. Two hands that start"),
        ("6 5", "6", Move.HIT, VEGAS, "Double. One more card wins often enough"),
        ("10 3", "7", Move.SURRENDER, VEGAS, "Hit. This hand does better played out"),
        ("6 5", "10", Move.DOUBLE, EUROPEAN, "Hit. The dealer may yet make a blackjack"),
        ("10 K", "6", Move.SPLIT, VEGAS, "Stay. A split puts up a second bet"),
        ("5 4", "9", Move.DOUBLE, VEGAS, "Hit. A double takes just one card"),
        ("A 7", "9", Move.STAY, VEGAS, "Hit. One more card can't bust"),
        ("10 6", "7", Move.STAY, CLASSIC, "Hit. Staying wins only if the dealer busts"),
        ("10 4", "5", Move.HIT, CLASSIC, "Stay. A card would bust you too often"),
        ("10 8", "9", Move.HIT, CLASSIC, "Stay. Another card would do this total more harm"),
    ],
)
def test_each_miss_is_explained(hand, upcard, move, rules, why):
    verdict = answered(hand, upcard, move, rules)
    assert (verdict.right, f"the move is {why}" in str(verdict.words)) == (False, True), verdict


def test_a_miss_is_costed_in_chips():
    # Surrender is -0.5, and splitting eights against a ten about -0.474.
    said = str(answered("8 8", "10", Move.SURRENDER).words)
    assert said.endswith("Surrender costs 2.6 chips more on a bet of 100, on average.")


def test_a_move_that_is_too_close_to_matter_is_right():
    verdict = answered("10 2", "4", Move.HIT)
    assert (verdict.right, "too close to matter" in str(verdict.words)) == (True, True)


def test_a_hand_is_answered_once_and_only_by_a_legal_move():
    record = TrainingRecord()
    with pytest.raises(IllegalMoveError):
        answered("10 6", "10", Move.SURRENDER, EUROPEAN, record)
    assert answer_move(record, chart_for(EUROPEAN), Move.HIT).right
    with pytest.raises(IllegalMoveError):
        answer_move(record, chart_for(EUROPEAN), Move.HIT)
    assert record.moves.asked == 1


def test_the_drill_leans_on_a_missed_hand_until_it_is_learnt():
    record, random = TrainingRecord(), Random(1)
    answered("A 7", "9", Move.STAY, record=record)
    asked = [ask_move(record, VEGAS, random).situation.key for _ in range(150)]
    assert 40 < asked.count("soft 18 v 9") < 65
    assert all(one != other for one, other in pairwise(asked))
    for owed in ({"soft 18 v 9": 1}, {}):
        answered("A 7", "9", Move.HIT, record=record)
        assert record.owed == owed


def test_a_missed_pair_is_not_asked_where_nobody_splits():
    record, random = TrainingRecord(), Random(1)
    record.note_miss(Situation("pair", 8, 10))
    kinds = {ask_move(record, CLASSIC, random).situation.kind for _ in range(50)}
    assert kinds == {"hard", "soft"}


def test_progress_survives_storage_and_stays_small_for_someone_always_wrong():
    record, random, chart = TrainingRecord(), Random(1), chart_for(EUROPEAN)
    for _ in range(200):
        question = ask_move(record, EUROPEAN, random)
        ask_count(record, random)
        stored = FORMAT.to_text(record)
        assert (FORMAT.from_text(stored), len(stored) < 1500) == (record, True)
        record = FORMAT.from_text(stored)
        answer_move(record, chart, list(costs(chart, question.position))[-1])
        answer_count(record, 99)
    assert (len(record.owed), record.question) == (MAX_WEAK_SPOTS, 400)
    assert question.situation in record.weak_spots


def test_counting_through_shoes_by_hand_is_always_right():
    record, random, places, shoes = TrainingRecord(), Random(1), Counter(), set()
    for _ in range(100):
        question = ask_count(record, random)
        if record.shoe.seed not in shoes:
            shoes.add(record.shoe.seed)
            running, left = 0, 52 * record.shoe.decks
        running += sum(TAGS.get(card.rank, -1) for card in question.cards)
        left -= len(question.cards)
        answer = running if question.cards else int(running / (round(left / 26) / 2))
        places[question.choices.index(answer)] += 1
        assert ask_count(record, random) == question
        assert answer_count(record, answer).right
    assert (record.running_counts.streak, record.true_counts.streak) == (50, 50)
    assert (len(shoes) > 2, sorted(places)) == (True, [0, 1, 2, 3, 4])


def test_a_wrong_count_shows_the_working_and_goes_on_from_the_right_one():
    record = TrainingRecord(shoe=PracticeShoe(seed=32, decks=2, showing=6))
    assert " ".join(card.rank for card in CountQuestion.of(record.shoe).cards) == "Q 3 J 7 J K"
    assert str(answer_count(record, 0).words) == (
        "Not quite: it is -3. From 0, the low cards add 1 and the high cards take away 4."
    )
    assert "is -3, with about 2 decks left" in str(ask_count(record, Random(1)).prompt)
    assert str(answer_count(record, -3).words) == (
        "Not quite: it is -1. Divide -3 by 2, and drop any fraction."
    )


@pytest.fixture
def train(monkeypatch, capsys, tmp_path):
    def run(command, answers=""):
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
        monkeypatch.setattr(sys, "stdin", io.StringIO(answers.replace(" ", "\n")))
        status = main(["train", "--seed", "1", *command.split()])
        return status, "".join(capsys.readouterr())

    return run


def test_the_terminal_keeps_progress_between_sittings(train, tmp_path):
    _, said = train("", "p h h h q")
    assert ("Please answer (h)it, (s)tay." in said, " of 3." in said) == (True, True)
    _, said = train("--rules european --questions 2", "s s s")
    assert (" of 5." in said, "To work on: " in said) == (True, True)
    _, said = train("count", "many +99 −99")
    assert ("whole number" in said, "True counts. Right so far: 0 of 1" in said) == (True, True)
    assert [file.name for file in (tmp_path / "blackjack").iterdir()] == ["training.json"]


@pytest.mark.parametrize(
    ("held", "why"),
    [
        ("notes", "damaged"),
        (json.dumps({"version": 1, "owed": {"?": 1}}), "damaged"),
        (json.dumps({"version": 1, "shoe": {"seed": 1, "decks": 1, "counted": 52}}), "damaged"),
        (json.dumps({"version": 2}), "does not know"),
    ],
)
def test_a_file_that_is_not_progress_is_left_alone(train, tmp_path, held, why):
    (file := tmp_path / "other.json").write_text(held)
    status, said = train(f"--progress {file}", "h")
    assert (status, why in said, file.read_text()) == (2, True, held)


def test_a_file_that_is_not_text_is_left_alone(train, tmp_path):
    (file := tmp_path / "other.json").write_bytes(held := bytes(range(256)))
    status, said = train(f"--progress {file}", "h")
    assert (status, "not a file of progress" in said, file.read_bytes()) == (2, True, held)


def test_training_goes_on_where_progress_cannot_be_written(train, tmp_path):
    (tmp_path / "blackjack").symlink_to(tmp_path / "gone")
    status, said = train("", "h h")
    assert (status, said.count("not being kept"), " of 2." in said) == (0, 1, True)
