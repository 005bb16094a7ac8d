"""The trainer: one learner's drills, the same wherever they are, and free of chips."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from bot.casino import access
from bot.casino.requests import Request
from bot.casino.table import current, house_rules
from bot.features.training import queries
from bot.store.transaction import Transaction
from game import VEGAS, Move, Rules, stored
from game.errors import SnapshotError
from game.strategy.chart import Chart
from game.training import counts, moves
from game.training.progress import Progress, Verdict

_random = Random()


@dataclass(slots=True)
class Learner:
    progress: Progress = field(default_factory=Progress)
    rules: Rules = VEGAS  # of the drill in hand
    own_rules: Rules | None = None  # from the form


_FORMAT = stored.Format(Learner)


class Lesson(NamedTuple):
    question: moves.MoveQuestion | counts.CountQuestion
    progress: Progress
    verdict: Verdict | None = None  # on the answer before


def learner_of(tx: Transaction, request: Request) -> Learner:
    with suppress(SnapshotError):  # progress that is damaged starts again
        if state := queries.state_of(tx, request.user_id):
            return _FORMAT.from_text(state)
    return Learner()


def rules_to_learn(tx: Transaction, request: Request) -> Rules:
    """Return those of the game being played, or else the learner's own, or else a solo hand's."""
    game = current.game(tx, request)
    return game.rules if game.is_open else learner_of(tx, request).own_rules or game.rules


def _ask(
    tx: Transaction,
    request: Request,
    learner: Learner,
    counting: bool,
    verdict: Verdict | None = None,
) -> Lesson:
    access.check_no_break(tx, request)
    progress = learner.progress
    if counting:
        progress.hand = None
        lesson = Lesson(counts.ask_count(progress, _random), progress, verdict)
    else:
        lesson = Lesson(moves.ask_move(progress, learner.rules, _random), progress, verdict)
    queries.save(tx, request.user_id, _FORMAT.to_text(learner))
    return lesson


def begin(tx: Transaction, request: Request, counting: bool, decks: int | None) -> Lesson:
    learner, rules = learner_of(tx, request), rules_to_learn(tx, request)
    learner.rules = replace(rules, decks=decks or rules.decks)
    return _ask(tx, request, learner, counting)


def switch(tx: Transaction, request: Request, counting: bool) -> Lesson:
    return _ask(tx, request, learner_of(tx, request), counting)


def vary(tx: Transaction, request: Request, answers: Mapping[str, Any]) -> Lesson:
    learner = learner_of(tx, request)
    learner.rules = learner.own_rules = house_rules.applied(
        learner.rules, answers
    ).unlimited_rules()
    return _ask(tx, request, learner, counting=False)


def answer_move(tx: Transaction, request: Request, number: int, move: Move, chart: Chart) -> Lesson:
    """A late or repeated answer is not marked, and shows the question that is open."""
    learner = learner_of(tx, request)
    progress = learner.progress
    if progress.hand and number != progress.question:
        return Lesson(moves.MoveQuestion.of(progress.hand), progress)
    verdict = moves.answer_move(progress, chart, move) if progress.hand else None
    return _ask(tx, request, learner, False, verdict)


def answer_count(tx: Transaction, request: Request, number: int, choice: int) -> Lesson:
    learner, verdict = learner_of(tx, request), None
    progress = learner.progress
    if progress.shoe and number == progress.question:
        count = counts.CountQuestion.of(progress.shoe).choices[choice]
        verdict = counts.answer_count(progress, count)
    elif progress.shoe and not progress.hand:
        return Lesson(counts.CountQuestion.of(progress.shoe), progress)
    return _ask(tx, request, learner, True, verdict)
