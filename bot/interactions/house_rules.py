"""The house rules form at a table, and the answer that it gets anywhere."""

import asyncio
from functools import partial

from bot.casino.requests import RefusedError
from bot.casino.table import house_rules, play
from bot.ids import Action, Offer, custom_id
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render import rules_form
from game import Rules
from game.words import phrase

feature = Feature()


@feature.button(Action.ASK_TO_VARY)
async def ask_at_table(call: Call, table_id: int) -> None:
    rules = await call.read(play.look, table_id, house_rules.check_may_vary)
    await call.reply.ask(rules_form.ask(call.say, custom_id(Action.VARY, table_id), rules))


@feature.button(Action.VARY)
async def vary_table(call: Call, table_id: int) -> None:
    vary = partial(house_rules.vary, answers=rules_form.read(call.form))
    frame, _ = await call.change(play.press, table_id, vary)
    again = Offer(phrase("House rules"), Action.ASK_TO_VARY, (table_id,))
    telling = [tell_the_edge(call, frame.scene.game.rules, again)] if frame.scene else []
    await asyncio.gather(call.services.dispatcher.committed(frame), *telling)


async def edge_of(call: Call, rules: Rules) -> float | None:
    """Work out the player's edge, unless the coach is too busy."""
    try:
        return await call.services.coach.edge(call.guild_id, rules)
    except RefusedError:
        return None


async def tell_the_edge(call: Call, rules: Rules, *offers: Offer) -> None:
    text = rules_form.outcome(call.say, rules, await edge_of(call, rules))
    await call.reply.tell(text, call.offering(*offers))
