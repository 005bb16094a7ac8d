"""The trainer and the chart."""

from contextlib import suppress
from functools import partial

from discord.app_commands import Range, choices, describe

from bot.casino.requests import RefusedError
from bot.casino.table import next_steps
from bot.features.training import rules as training
from bot.features.training import words
from bot.features.training.chart import chart_in_text, draw_chart_once
from bot.features.training.words import Drill
from bot.ids import HOME, Action, Offer, custom_id
from bot.interactions import house_rules
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.options import one_of
from bot.render import rules_form
from bot.render.layout import Upload
from bot.render.picture.sketch import Look
from bot.render.picture.table import draw_table
from bot.text.commands import listed
from game import Move, Rules
from game.training.counts import CHOICES
from game.words import phrase

feature = Feature()


@feature.command("train", listed("Practise moves or card counting, with no chips and no clock"))
@describe(drill=listed("What to practise (default Moves)"), decks=listed("Decks in the shoe"))
@choices(drill=one_of(listed("Moves"), listed("Counting")))
async def train(call: Call, drill: str = "Moves", decks: Range[int, 1, 8] | None = None) -> None:
    await _teach(call, await call.change(training.begin, drill == "Counting", decks))


@feature.button(Action.TRAIN)
async def begin(call: Call, counting: int = 0) -> None:
    await _teach(call, await call.change(training.begin, bool(counting), None))


@feature.button(Drill.CARRY_ON)
async def carry_on(call: Call, counting: int) -> None:
    await _teach(call, await call.change(training.carry_on, bool(counting)))


@feature.button(Action.TRAIN_MOVE)
async def answer_move(call: Call, number: int, choice: int) -> None:
    require(choice < len(Move))
    worked_out = await call.services.coach.chart(call.guild_id, await _drill_rules(call))
    move = list(Move)[choice]
    await _teach(call, await call.change(training.answer_move, number, move, worked_out))


@feature.button(Action.TRAIN_COUNT)
async def answer_count(call: Call, number: int, choice: int) -> None:
    require(choice < CHOICES)
    await _teach(call, await call.change(training.answer_count, number, choice))


async def _teach(call: Call, lesson: training.Lesson) -> None:
    page, learner = words.lesson(call.say, lesson), lesson.learner
    if learner.question is None:  # in the last row, where no answer's second tap can land
        page.rows.append([*await call.read(next_steps.to_play), HOME])
    picture = await _draw(call, page, Look(*lesson.look)) if lesson.look else None
    await call.show(page.text, *page.rows, upload=picture)
    if not learner.counting:
        preparing = call.services.coach.prepare_chart(call.guild_id, learner.rules)
        call.services.scheduler.spawn(preparing)


async def _draw(call: Call, page: words.Page, look: Look) -> Upload | None:
    """Draw a question, unless that would hold it or a table up: its text is whole without."""
    if page.sketch:
        job = partial(draw_table, page.sketch._replace(look=look))
        with suppress(RefusedError):
            async with call.as_an_extra():
                data = await call.services.publisher.painter.draw(job, call.guild_id, hurry=True)
            return Upload("question.jpeg", data, page.described) if data else None
    return None


async def _drill_rules(call: Call) -> Rules:
    return (await call.read(training.learner_of)).rules


@feature.button(Action.ASK_TO_VARY_DRILL)
async def ask_to_vary(call: Call) -> None:
    form = rules_form.ask(call.say, custom_id(Action.VARY_DRILL), await _drill_rules(call))
    await call.reply.ask(form)


@feature.button(Action.VARY_DRILL)
async def vary(call: Call) -> None:
    lesson = await call.change(training.vary, rules_form.read(call.form))
    await _teach(call, lesson)
    await house_rules.tell_the_edge(call, lesson.learner.rules)


@feature.command("chart", listed("The best move for every hand under these rules"), extra=True)
@feature.button(Action.CHART, extra=True)
async def chart(call: Call) -> None:
    practise = Offer(phrase("Practise moves"), Action.TRAIN, (0,), "primary")
    await _show_chart(call, await call.read(training.rules_to_learn), practise)


@feature.button(Action.TRAIN_CHART, extra=True)
async def chart_of_drill(call: Call) -> None:
    back = Offer(phrase("Carry on"), Drill.CARRY_ON, (0,), "primary")
    await _show_chart(call, await _drill_rules(call), back)


async def _show_chart(call: Call, rules: Rules, next_step: Offer) -> None:
    say, coach, picture = call.say, call.services.coach, None
    worked_out = await coach.chart(call.guild_id, rules)
    text = say("**Basic strategy:** {rules}", rules=words.rules_in_short(say, rules))
    cells = chart_in_text(say, worked_out)
    try:
        data = await coach.ask(call.guild_id, partial(draw_chart_once, say, rules, worked_out))
    except RefusedError:
        text += f"\n{cells}"
    else:
        picture = Upload("strategy.png", data, cells[:1024])
    await call.show(text, [next_step, HOME], upload=picture)
