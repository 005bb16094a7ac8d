"""Hints, reviews and the chart. The coach's sums are never done on the event loop."""

from functools import partial

from discord.app_commands import Range, describe

from bot.casino.economy import records
from bot.casino.requests import RefusedError
from bot.casino.table import decisions, lifecycle, play
from bot.features.coaching import words
from bot.features.coaching.picture import chart_in_text, draw_chart_once
from bot.features.training import rules as training
from bot.ids import Action, custom_id
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render import wording
from bot.render.layout import Upload
from bot.text.commands import listed
from game import Rules, explain

feature = Feature()


@feature.button(Action.HINT, extra=True)
async def hint(call: Call, table_id: int, decision: int) -> None:
    asked = await call.read(play.look, table_id, partial(play.question, decision=decision))
    advice = await call.services.coach.advise(call.guild_id, asked.position, asked.rules)
    book = decisions.book_choice(asked.position, asked.rules)
    if advice.best != book:
        await call.change(play.note_hint, table_id, decision, advice.best)
    await call.reply.tell(words.hint(call.say, asked, advice, book))


async def _review(call: Call, round_id: str | None) -> None:
    in_mid_hand = round_id is None and await call.read(lifecycle.is_deciding)
    played, coach = await call.read(records.play_to_review, round_id), call.services.coach
    advice = [
        await coach.advise(call.guild_id, made.position, played.rules) for made in played.decisions
    ]
    await call.reply.tell(words.review(call.say, played, advice, in_mid_hand))


async def _chart(call: Call, rules: Rules) -> None:
    say, coach = call.say, call.services.coach
    worked_out = await coach.chart(call.guild_id, rules)
    summary = wording.labels(say, explain.summary(rules)[:-1])
    text, cells = say("**Basic strategy:** {rules}", rules=summary), chart_in_text(say, worked_out)
    try:
        data = await coach.ask(call.guild_id, partial(draw_chart_once, say, rules, worked_out))
    except RefusedError:
        await call.reply.tell(f"{text}\n{cells}")
    else:
        await call.reply.tell(text, upload=Upload("strategy.png", data, cells[:1024]))


@feature.command("review", listed("Go through one of your rounds with the coach"), extra=True)
@describe(round=listed("A round id from /blackjack history (default your last)"))
async def review(call: Call, round: Range[str, 1, 40] | None = None) -> None:
    await _review(call, round)


@feature.button(Action.REVIEW, extra=True)
async def review_chosen(call: Call) -> None:
    await _review(call, call.typed(custom_id(Action.REVIEW)))


@feature.button(Action.REVIEW_LAST, extra=True)
async def review_last(call: Call) -> None:
    await _review(call, None)


@feature.command("chart", listed("The best move for every hand under these rules"), extra=True)
@feature.button(Action.CHART, extra=True)
async def chart(call: Call) -> None:
    await _chart(call, await call.read(training.rules_to_learn))


@feature.button(Action.TRAIN_CHART, extra=True)
async def chart_of_drill(call: Call) -> None:
    await _chart(call, (await call.read(training.learner_of)).rules)
