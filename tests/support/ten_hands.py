"""Play the ten hands of a challenge or a duel."""

import re

from bot.casino import hooks
from bot.casino.place import Place
from bot.casino.requests import Request
from bot.casino.table.loaded import LoadedTable
from bot.store import tables
from bot.store.schema import metadata
from game.explain import LABELS
from game.strategy.coach import advise
from tests.support import rigging
from tests.support.room import lit, text_of

DAY_S = 86_400


def best(advice):
    return advice.best


def stays(advice):
    return "stay" if "stay" in advice.values else "no insurance"


def worst(advice):
    return list(advice.values)[-1]


def now_ms(room):
    return round(room.env.backend.clock.now().timestamp() * 1000)


def game_on(room, table):
    with room.database.transaction(write=False) as tx:
        row = tables.get(tx, int(lit(table)["More"].split(":")[2]), lock=False)
        return LoadedTable(tx, row, 0, None, lock=False).game


async def play_hand(room, member, table, choose=stays):
    """Return what each decision gave up, as the coach values it at the table itself."""
    costs = []
    while (game := game_on(room, table)).phase.in_round:
        advice = advise(game.position(member.id), game.rules)
        costs.append(advice.cost(choice := choose(advice)))
        await room.wait(1)  # or it could be a double tap
        await member.click(table, label=str(LABELS[choice]))
    return costs


async def play_out(room, member, table, choose=stays):
    costs = await play_hand(room, member, table, choose)
    while "Next" in lit(table):
        await member.click(table, label="Next")
        costs += await play_hand(room, member, table, choose)
    return costs


def cards_on(table):
    return re.findall("`(.+?)`", text_of(table))


def facts(room, member):
    with room.database.transaction(write=False) as tx:
        request = Request(1, now_ms(room), Place(room.guild.id, room.channel.id), member.id)
        return {str(a): str(b) for a, b in hooks.facts(tx, request, member.id)}


def mentions_of(room, member):
    rows = {name: rigging.sql(room.database, f"SELECT * FROM {name}") for name in metadata.tables}
    return [name for name in rows if str(member.id) in str(rows[name])]


def turn_off(room, part):
    off = {"id": room.guild.id, "off": f'{{"{part}": false}}'}
    rigging.sql(room.database, "INSERT INTO servers VALUES (:id, :off)", **off)
