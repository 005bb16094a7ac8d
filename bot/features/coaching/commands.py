"""Hints and reviews. The coach's sums are never done on the event loop."""

from functools import partial

from discord.app_commands import Range, describe

from bot.casino.economy import records
from bot.casino.table import decisions, next_steps, play
from bot.features.coaching import rules, words
from bot.ids import HOME, Action, Offer
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.text.commands import listed
from game.words import phrase

feature = Feature()

_CHART = Offer(phrase("Chart"), Action.CHART)


@feature.button(Action.HINT, extra=True)
async def hint(call: Call, table_id: int, decision: int) -> None:
    asked = await call.read(play.look, table_id, partial(play.question, decision=decision))
    advice = await call.services.coach.advise(call.guild_id, asked.position, asked.rules)
    book = decisions.book_choice(asked.position, asked.rules)
    await call.change(play.note_hint, table_id, decision, advice.best)
    await call.show(words.hint(call.say, asked, advice, book), [_CHART, HOME])


@feature.command("review", listed("Go through one of your rounds with the coach"), extra=True)
@describe(round=listed("A round id from /blackjack history (default your last)"))
async def review(call: Call, round: Range[str, 1, 40] | None = None) -> None:
    await _review(call, round)


@feature.button(Action.REVIEW, extra=True)
async def review_chosen(call: Call) -> None:
    await _review(call, call.picked)


@feature.button(Action.REVIEW_LAST, extra=True)
async def review_last(call: Call) -> None:
    await _review(call, None)


async def _review(call: Call, round_id: str | None) -> None:
    in_mid_hand = round_id is None and await call.read(rules.is_in_mid_hand)
    played, coach = await call.read(records.play_to_review, round_id), call.services.coach
    await coach.prepare_chart(call.guild_id, played.rules)
    marked = [
        words.Marked(
            made,
            await coach.advise(call.guild_id, made.position, played.rules),
            decisions.book_choice(made.position, played.rules),
        )
        for made in played.decisions
    ]
    practise = Offer(phrase("Practise moves"), Action.TRAIN, (0,))
    await call.show(
        words.review(call.say, played, marked, in_mid_hand),
        # Above the last row, where a second tap on Review cannot land on a bet.
        [*await call.read(next_steps.to_play), practise],
        [Offer(phrase("History"), Action.MY_ROUNDS), HOME],
    )
