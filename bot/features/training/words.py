"""One question of a drill under the verdict on the last, and the end of a set."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from bot.features.training.rules import RUNNING_COUNT, SET_LENGTH, TRUE_COUNT, Learner, Lesson
from bot.ids import HOME, Action, Offer
from bot.render import wording
from bot.render.picture.practice import sketch_count, sketch_hand
from bot.render.picture.sketch import Sketch
from bot.text.language import Language
from game import CHIP, Move, Rules, explain
from game.strategy.situation import Situation
from game.training.counts import HOW_TO_COUNT, CountQuestion
from game.training.moves import MoveQuestion
from game.words import Chips, Phrase, phrase, plural

_MOST_TO_WORK_ON = 3
_COUNTING_ADVICE = {
    RUNNING_COUNT: phrase("The running count: let each high card cancel a low one, then add up."),
    TRUE_COUNT: phrase("The true count: divide the running count by the decks left."),
}


class Drill(StrEnum):
    CARRY_ON = "train-on"  # 1 for counting, 0 for moves


class Page(NamedTuple):
    text: str
    rows: list[list[Offer]]
    sketch: Sketch | None = None
    described: str = ""  # the sketch, for a screen reader


def rules_in_short(say: Language, rules: Rules) -> str:
    """Sum up the rules that bear on a move, which leaves out the bet limits."""
    return wording.labels(say, explain.summary(rules)[:-1])


def lesson(say: Language, shown: Lesson) -> Page:
    learner, question, verdict = shown.learner, shown.learner.question, shown.verdict
    if isinstance(question, MoveQuestion):
        page = _move(say, learner, question)
    elif question:
        page = _count(say, learner, question)
    else:
        page = _end_of_set(say, learner)
    if verdict is None:
        return page
    return page._replace(text=f"{_mark(verdict.right)} {say(verdict.words)}\n\n{page.text}")


def _mark(right: bool) -> str:
    return "✅" if right else "❌"


def _position_in_set(say: Language, learner: Learner) -> str:
    return say("Question {number} of {total}", number=len(learner.answers) + 1, total=SET_LENGTH)


def _score(say: Language, learner: Learner) -> str:
    """Give this set's score, or before its first answer that of all their practice."""
    parts = [_position_in_set(say, learner)]
    if answers := learner.answers:
        right = sum(each.right for each in answers)
        parts.append(say("Right so far: {right} of {asked}.", right=right, asked=len(answers)))
    elif overall := _overall(learner):
        parts.append(say(overall))
    return "-# " + " · ".join(parts)


def _overall(learner: Learner) -> Phrase | None:
    record = learner.progress
    scores = [record.running_counts, record.true_counts] if learner.counting else [record.moves]
    right, asked = sum(each.right for each in scores), sum(each.asked for each in scores)
    overall = phrase("Right in all your practice: {right} of {asked}.", right=right, asked=asked)
    return overall if asked else None


def _move(say: Language, learner: Learner, question: MoveQuestion) -> Page:
    dealer = say("Dealer {hand}", hand=wording.cards([question.upcard]))
    lines = [
        f"**{say(question.prompt)}**",
        f"{dealer} · {say('You')} {wording.cards(question.cards)}",
        _score(say, learner),
        "-# " + rules_in_short(say, question.rules),
    ]
    number = learner.progress.question
    answers = [
        Offer(explain.LABELS[move], Action.TRAIN_MOVE, (number, list(Move).index(move)), "primary")
        for move in sorted(question.position.moves, key=lambda move: move is not Move.HIT)
    ]
    others = [
        Offer(phrase("Chart"), Action.TRAIN_CHART),
        Offer(phrase("House rules"), Action.ASK_TO_VARY_DRILL),
        HOME,
    ]
    caption = _position_in_set(say, learner)
    sketch = sketch_hand(say, question.rules, question.cards, question.upcard, caption=caption)
    return Page("\n".join(lines), [answers, others], sketch, say(question.prompt))


def _count(say: Language, learner: Learner, question: CountQuestion) -> Page:
    lines = [f"**{say(question.prompt)}**"]
    if question.cards:
        lines.append(wording.cards(question.cards))
    shoe = plural("The shoe has {count} deck.", "The shoe has {count} decks.", question.decks)
    lines += [_score(say, learner), f"-# {say(shoe)} {say(HOW_TO_COUNT)}"]
    answers = [
        Offer(_signed(count), Action.TRAIN_COUNT, (learner.progress.question, place), "primary")
        for place, count in enumerate(question.choices)
    ]
    others = [Offer(phrase("Practise moves"), Drill.CARRY_ON, (0,)), HOME]
    sketch = sketch_count(question.cards, caption=_position_in_set(say, learner))
    return Page("\n".join(lines), [answers, others], sketch, say(question.prompt))


def _signed(count: int) -> Phrase:
    return Phrase("{count}", {"count": Chips(count * CHIP, signed=True)})


def _end_of_set(say: Language, learner: Learner) -> Page:
    right = sum(each.right for each in learner.answers)
    lines = [
        "### " + say("You got {right} of {asked} right", right=right, asked=SET_LENGTH),
        "".join(_mark(each.right) for each in learner.answers),
    ]
    if advice := _to_work_on(learner):
        lines += [say("**To work on**"), *(f"- {say(each)}" for each in advice)]
    else:
        lines.append(say("You missed nothing, so there is nothing to work on."))
    if overall := _overall(learner):
        lines.append(f"-# {say(overall)}")
    again = Offer(phrase("Ten more"), Drill.CARRY_ON, (int(learner.counting),), "primary")
    if learner.counting:
        others = [Offer(phrase("Practise moves"), Drill.CARRY_ON, (0,))]
    else:
        chart = Offer(phrase("Chart"), Action.TRAIN_CHART)
        others = [chart, Offer(phrase("Count cards"), Drill.CARRY_ON, (1,))]
    return Page("\n".join(lines), [[again, *others]])


def _to_work_on(learner: Learner) -> list[Phrase]:
    """Name what was missed most often in this set."""
    misses = Counter(each for each in learner.answers if not each.right)
    return [
        _COUNTING_ADVICE.get(miss.topic)
        or phrase(
            "With {situation}, the move is **{best}**.",
            situation=Situation.from_key(miss.topic).name,
            best=explain.LABELS[miss.best],
        )
        for miss, _ in misses.most_common(_MOST_TO_WORK_ON)
    ]
