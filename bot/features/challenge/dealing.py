"""Have the coach choose and work out a deal, once however many are waiting for it."""

from functools import partial

from bot.features.challenge import deals, queries
from bot.interactions.call import Call
from bot.turns import SharedWork
from game import Rules

_dealing = SharedWork()


async def prepare(call: Call, contest: int, rules: Rules) -> None:
    await _dealing.run((call.guild_id, contest), partial(_work_out, call, contest, rules))


async def _work_out(call: Call, contest: int, rules: Rules) -> None:
    """Ask for one hand at a time, so that a hint waits for no more than that."""
    coach, database, request = call.services.coach, call.services.database, call.request
    guild_id = call.guild_id
    if await database.run(lambda tx: queries.deal_of(tx, guild_id, contest), write=False):
        return  # stored since this caller looked
    chart = await coach.chart(guild_id, rules)
    seeds = await coach.ask(guild_id, partial(deals.choose_seeds, rules, chart))
    problems = [await coach.ask(guild_id, partial(deals.work_out, seed, rules)) for seed in seeds]
    deal, owner_id = deals.Deal(rules, problems), guild_id if request.place.personal else None
    await database.run(
        lambda tx: queries.add_deal(tx, guild_id, contest, deal, owner_id, request.now_ms)
    )
