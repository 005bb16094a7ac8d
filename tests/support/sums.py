"""The coach's long sums, done before a click: simcord gives one ten real seconds."""

import asyncio
from dataclasses import replace

from bot import coach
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
