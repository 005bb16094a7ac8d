"""The trainer."""

from collections.abc import Awaitable

from discord.app_commands import Range, choices, describe

from bot.features.training import rules as training
from bot.features.training import words
from bot.ids import Action, custom_id
from bot.interactions import house_rules
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.options import (
    one_of,
)
from bot.render import rules_form
from bot.text.commands import listed
from game import Move, Rules
from game.training.counts import CHOICES
from game.training.moves import MoveQuestion

feature = Feature()


@feature.command("train", listed("Practise moves or card counting, with no chips and no clock"))
@describe(drill=listed("What to practise (default Moves)"), decks=listed("Decks in the shoe"))
@choices(drill=one_of(listed("Moves"), listed("Counting")))
async def train(call: Call, drill: str = "Moves", decks: Range[int, 1, 8] | None = None) -> None:
    await teach(call, call.change(training.begin, drill == "Counting", decks))


@feature.button(Action.TRAIN)
async def switch(call: Call, counting: int) -> None:
    await teach(call, call.change(training.switch, bool(counting)))


@feature.button(Action.TRAIN_COUNT)
async def answer_count(call: Call, number: int, choice: int) -> None:
    require(choice < CHOICES)
    await teach(call, call.change(training.answer_count, number, choice))


async def teach(call: Call, asking: Awaitable[training.Lesson]) -> None:
    lesson = await asking
    await call.reply.page(*words.lesson(call.say, lesson))
    if isinstance(lesson.question, MoveQuestion):
        call.services.scheduler.spawn(
            call.services.coach.prepare_chart(call.guild_id, lesson.question.rules)
        )


@feature.button(Action.TRAIN_MOVE)
async def answer_move(call: Call, number: int, choice: int) -> None:
    require(choice < len(Move))
    move = list(Move)[choice]
    worked_out = await call.services.coach.chart(call.guild_id, await drill_rules(call))
    await teach(call, call.change(training.answer_move, number, move, worked_out))


async def drill_rules(call: Call) -> Rules:
    return (await call.read(training.learner_of)).rules


@feature.button(Action.ASK_TO_VARY_DRILL)
async def ask_to_vary(call: Call) -> None:
    form = rules_form.ask(call.say, custom_id(Action.VARY_DRILL), await drill_rules(call))
    await call.reply.ask(form)


@feature.button(Action.VARY_DRILL)
async def vary(call: Call) -> None:
    await teach(call, call.change(training.vary, rules_form.read(call.form)))
    await house_rules.tell_the_edge(call, await drill_rules(call))
