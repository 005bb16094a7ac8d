"""Hints, reviews, the chart and the trainer. The coach's sums are never done on the event loop."""

from collections.abc import Awaitable
from functools import partial

from bot.casino import training
from bot.casino.economy import records
from bot.casino.requests import RefusedError
from bot.casino.table import decisions, lifecycle, play
from bot.interactions import house_rules
from bot.interactions.call import Call
from bot.render import coaching, rules_form, training_text, words
from bot.render.ids import Action, custom_id
from bot.render.layout import Upload
from bot.render.picture.strategy import chart_in_text, draw_chart_once
from game import Move, Rules, explain
from game.training.moves import MoveQuestion


async def hint(call: Call, table_id: int, decision: int) -> None:
    asked = await call.read(play.look, table_id, partial(play.question, decision=decision))
    advice = await call.services.coach.advise(call.guild_id, asked.position, asked.rules)
    book = decisions.book_choice(asked.position, asked.rules)
    if advice.best != book:
        await call.change(play.note_hint, table_id, decision, advice.best)
    await call.reply.tell(coaching.hint(call.say, asked, advice, book))


async def review(call: Call, round_id: str | None) -> None:
    in_mid_hand = round_id is None and await call.read(lifecycle.is_deciding)
    played, coach = await call.read(records.play_to_review, round_id), call.services.coach
    advice = [
        await coach.advise(call.guild_id, made.position, played.rules) for made in played.decisions
    ]
    await call.reply.tell(coaching.review(call.say, played, advice, in_mid_hand))


async def chart(call: Call, rules: Rules) -> None:
    say, coach = call.say, call.services.coach
    worked_out = await coach.chart(call.guild_id, rules)
    summary = words.labels(say, explain.summary(rules)[:-1])
    text, cells = say("**Basic strategy:** {rules}", rules=summary), chart_in_text(say, worked_out)
    try:
        data = await coach.ask(call.guild_id, partial(draw_chart_once, say, rules, worked_out))
    except RefusedError:
        await call.reply.tell(f"{text}\n{cells}")
    else:
        await call.reply.tell(text, upload=Upload("strategy.png", data, cells[:1024]))


async def teach(call: Call, asking: Awaitable[training.Lesson]) -> None:
    lesson = await asking
    answer = call.reply.revise if call.reply.is_confirmation else call.reply.tell
    await answer(*training_text.lesson(call.say, lesson))
    if isinstance(lesson.question, MoveQuestion):
        call.services.scheduler.spawn(
            call.services.coach.prepare_chart(call.guild_id, lesson.question.rules)
        )


async def answer_move(call: Call, number: int, move: Move) -> None:
    worked_out = await call.services.coach.chart(call.guild_id, await drill_rules(call))
    await teach(call, call.change(training.answer_move, number, move, worked_out))


async def drill_rules(call: Call) -> Rules:
    return (await call.read(training.learner_of)).rules


async def ask_to_vary(call: Call) -> None:
    form = rules_form.ask(call.say, custom_id(Action.VARY_DRILL), await drill_rules(call))
    await call.reply.ask(form)


async def vary(call: Call) -> None:
    await teach(call, call.change(training.vary, rules_form.read(call.form)))
    await house_rules.tell_the_edge(call, await drill_rules(call))
