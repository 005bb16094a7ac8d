"""Have the coach choose and work out a deal, once however many are waiting for it."""

import asyncio
from functools import partial

from bot.features.challenge import deals, queries
from bot.interactions.call import Call
from bot.workers import shielded
from game import Rules

_under_way: dict[tuple[int, int], asyncio.Task[None]] = {}


async def prepare(call: Call, contest: int, rules: Rules) -> None:
    key = call.guild_id, contest
    if key not in _under_way:
        _under_way[key] = asyncio.create_task(_work_out(call, contest, rules))
        _under_way[key].add_done_callback(lambda _: _under_way.pop(key))
    await shielded(_under_way[key])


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
