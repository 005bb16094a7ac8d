"""The trainer: one learner's drills, the same wherever they are, and free of chips."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from bot.casino import access, hooks, settings
from bot.casino.requests import Request
from bot.casino.table import current, house_rules
from bot.features.training import queries
from bot.store.transaction import Transaction
from game import VEGAS, Move, Rules, stored
from game.errors import SnapshotError
from game.strategy.chart import Chart, costs
from game.training import counts, moves
from game.training.counts import CountQuestion
from game.training.moves import MoveQuestion
from game.training.record import TrainingRecord, Verdict

SET_LENGTH = 10
RUNNING_COUNT, TRUE_COUNT = "running", "true"
_random = Random()


@dataclass(frozen=True, slots=True)
class Answer:
    right: bool
    topic: str  # a situation's key, or which of the counts was asked for
    best: str = ""  # the chart's move


@dataclass(slots=True)
class Learner:
    progress: TrainingRecord = field(default_factory=TrainingRecord)
    rules: Rules = VEGAS  # of the drill in hand
    own_rules: Rules | None = None  # from the form
    decks: int | None = None  # to count through, if they chose
    counting: bool = False  # in this set
    answers: list[Answer] = field(default_factory=list)  # in this set

    @property
    def question(self) -> MoveQuestion | CountQuestion | None:
        """The one that is open. There is none at the end of a set."""
        if len(self.answers) >= SET_LENGTH:
            return None
        if self.progress.hand:
            return MoveQuestion.of(self.progress.hand)
        return CountQuestion.of(self.progress.shoe) if self.progress.shoe else None


_FORMAT = stored.Format(Learner)


class Lesson(NamedTuple):
    learner: Learner
    look: tuple[str, str] | None  # their felt and card back, or None where pictures are off
    verdict: Verdict | None = None  # on the answer before


def learner_of(tx: Transaction, request: Request) -> Learner:
    with suppress(SnapshotError):  # progress that is damaged starts again
        if state := queries.state_of(tx, request.user_id):
            learner = _FORMAT.from_text(state)
            if learner.progress.shoe and not (learner.progress.hand or learner.answers):
                learner.counting = True  # release 1.1.0 did not store which drill was open
            return learner
    return Learner()


def rules_to_learn(tx: Transaction, request: Request) -> Rules:
    """Return those of the game being played, or else the learner's own, or else a solo hand's."""
    game = current.game(tx, request)
    return game.rules if game.is_open else learner_of(tx, request).own_rules or game.rules


def begin(tx: Transaction, request: Request, counting: bool, decks: int | None) -> Lesson:
    """Open a drill under the rules to learn. A set that was left under the same ones goes on."""
    learner, rules = learner_of(tx, request), rules_to_learn(tx, request)
    rules = replace(rules, decks=decks or rules.decks)
    if (rules, decks) != (learner.rules, learner.decks):
        learner.rules, learner.decks, learner.answers = rules, decks, []
    return _open(tx, request, learner, counting)


def carry_on(tx: Transaction, request: Request, counting: bool) -> Lesson:
    """Open a drill under the rules of the last."""
    return _open(tx, request, learner_of(tx, request), counting)


def vary(tx: Transaction, request: Request, answers: Mapping[str, Any]) -> Lesson:
    learner = learner_of(tx, request)
    learner.own_rules = house_rules.applied(learner.rules, answers).unlimited_rules()
    learner.rules, learner.answers = learner.own_rules, []
    return _open(tx, request, learner, counting=False)


def _open(tx: Transaction, request: Request, learner: Learner, counting: bool) -> Lesson:
    if counting != learner.counting or len(learner.answers) >= SET_LENGTH:
        learner.counting, learner.answers = counting, []
    _ask(learner)
    return _save(tx, request, learner)


def answer_move(tx: Transaction, request: Request, number: int, move: Move, chart: Chart) -> Lesson:
    """Mark an answer. A late or repeated one is not marked, and shows where the set stands."""
    learner = learner_of(tx, request)
    question = learner.question
    if not isinstance(question, MoveQuestion) or number != learner.progress.question:
        return _unmarked(tx, request, learner)
    verdict = moves.answer_move(learner.progress, chart, move)
    best = next(iter(costs(chart, question.position)))
    learner.answers.append(Answer(verdict.right, question.situation.key, best.value))
    _ask(learner)
    return _save(tx, request, learner, verdict)


def answer_count(tx: Transaction, request: Request, number: int, choice: int) -> Lesson:
    learner = learner_of(tx, request)
    question = learner.question
    if not isinstance(question, CountQuestion) or number != learner.progress.question:
        return _unmarked(tx, request, learner)
    verdict = counts.answer_count(learner.progress, question.choices[choice])
    learner.answers.append(Answer(verdict.right, RUNNING_COUNT if question.cards else TRUE_COUNT))
    _ask(learner)
    return _save(tx, request, learner, verdict)


def _unmarked(tx: Transaction, request: Request, learner: Learner) -> Lesson:
    if learner.question is None:  # as after `forget-me`
        _ask(learner)
    return _save(tx, request, learner)


def _ask(learner: Learner) -> None:
    """Set the next question, unless the set is complete."""
    if len(learner.answers) >= SET_LENGTH:
        return
    if learner.counting:
        learner.progress.hand = None
        counts.ask_count(learner.progress, _random, learner.decks)
    else:
        moves.ask_move(learner.progress, learner.rules, _random)


def _save(
    tx: Transaction, request: Request, learner: Learner, verdict: Verdict | None = None
) -> Lesson:
    access.check_no_break(tx, request)
    queries.save(tx, request.user_id, _FORMAT.to_text(learner))
    pictured = settings.of_server(tx, request.place.guild_id).pictures
    return Lesson(learner, hooks.look_for(tx, request) if pictured else None, verdict)
