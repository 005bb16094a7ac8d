"""One question of a drill, under the verdict on the last."""

from discord import ButtonStyle

from bot.features.training.rules import Lesson
from bot.ids import Action
from bot.render import wording
from bot.render.layout import Rows, button
from bot.text.language import Language
from game import CHIP, Move, explain
from game.legality import offered_moves
from game.training.counts import HOW_TO_COUNT, CountQuestion
from game.training.moves import MoveQuestion

Page = tuple[str, Rows]


def lesson(say: Language, shown: Lesson) -> Page:
    question, verdict = shown.question, shown.verdict
    text, view = (
        _move(say, shown, question)
        if isinstance(question, MoveQuestion)
        else _count(say, shown, question)
    )
    mark = f"{'✅' if verdict.right else '❌'} {say(verdict.words)}\n\n" if verdict else ""
    return mark + text, view


def _move(say: Language, shown: Lesson, question: MoveQuestion) -> Page:
    lines = [
        say("Dealer {hand}", hand=wording.cards([question.upcard])),
        say("You") + " " + wording.cards(question.cards),
        f"**{say(question.prompt)}**",
        "-# " + say(shown.progress.moves.in_words),
        "-# " + wording.labels(say, explain.summary(question.rules)[:-1]),
    ]
    answers = [
        button(
            say(explain.LABELS[move]),
            Action.TRAIN_MOVE,
            shown.progress.question,
            list(Move).index(move),
            style=ButtonStyle.primary,
            enabled=move in question.position.moves,
        )
        for move in sorted(offered_moves(question.rules), key=lambda move: move is not Move.HIT)
    ]
    others = [
        button(say("Count cards"), Action.TRAIN, 1),
        button(say("Chart"), Action.TRAIN_CHART),
        button(say("House rules"), Action.ASK_TO_VARY_DRILL),
    ]
    return "\n".join(lines), Rows(answers, others)


def _count(say: Language, shown: Lesson, question: CountQuestion) -> Page:
    progress = shown.progress
    score = progress.running_counts if question.cards else progress.true_counts
    lines = [wording.cards(question.cards)] if question.cards else []
    lines += [f"**{say(question.prompt)}**", f"-# {say(score.in_words)}", f"-# {say(HOW_TO_COUNT)}"]
    answers = [
        button(
            say.chips(count * CHIP, signed=True),
            Action.TRAIN_COUNT,
            progress.question,
            place,
            style=ButtonStyle.primary,
        )
        for place, count in enumerate(question.choices)
    ]
    return "\n".join(lines), Rows(answers, [button(say("Practise moves"), Action.TRAIN, 0)])
