"""The coach's long sums, done before a click: simcord gives one ten real seconds."""

import asyncio
from dataclasses import replace

from bot import coach
from bot.turns import Limit
from game import VEGAS
from game.strategy.chart import chart_for, strategy_of
from game.strategy.odds import UPCARDS


async def work_out_first(monkeypatch, **house_rules):
    def key(rules, upcard):
        return strategy_of(rules), rules.blackjack_pays, upcard

    def work_out():
        chart_for(rules)
        return {key(rules, upcard): coach.edge_part(rules, upcard) for upcard in UPCARDS}

    rules = replace(VEGAS, **house_rules)
    parts = await asyncio.to_thread(work_out)
    monkeypatch.setattr(coach, "edge_part", lambda *asked: parts[key(*asked)])


def keep_busy(monkeypatch, room, *, long_jobs_only=False):
    """Have the coach refuse, as it does when its queue is full."""
    coach_ = room.env.bot.services.coach
    for turns in [coach_._long_turns, *([] if long_jobs_only else [coach_.worker.turns])]:
        monkeypatch.setattr(turns, "limits", [Limit(1, 0)] * 2)
