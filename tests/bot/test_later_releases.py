"""What a later release stored is left for that release."""

import json

import pytest

from tests.support.rigging import sql
from tests.support.room import private

LATER = {
    "a table's version": lambda table: table.update(version=99),
    "a game's version": lambda table: table["game"].update(version=99),
    "a table's field": lambda table: table.update(side_bets=[]),
    "a mode": lambda table: table.update(mode={"name": "pontoon", "version": 1}),
    "a rule": lambda table: table["game"]["rules"].update(five_card_charlie=True),
    "a hand's field": lambda table: table["game"]["players"][0]["hands"][0].update(tipped=1),
    "a phase": lambda table: table["game"].update(phase="side bets"),
}


def everything(room):
    return [sql(room.database, f"SELECT * FROM {name}") for name in ("tables", "ledger", "clicks")]


@pytest.mark.parametrize("change", LATER)
async def test_a_later_releases_table_is_refused_untouched(room, change):
    await room.deal("10 6", dealer="10 8")
    await room.wait(20)  # until it has stored which version is shown
    ((ours,),) = sql(room.database, "SELECT state FROM tables")
    theirs = json.loads(ours)
    LATER[change](theirs)
    sql(room.database, "UPDATE tables SET state = :state", state=json.dumps(theirs))
    before = everything(room)

    answers = [await room.click(room.alice, "Stay"), await room.slash(room.alice, "end")]
    assert all("A newer version of this bot saved that" in private(each) for each in answers)
    await room.wait(120)
    room.env.backend.delete_channel(room.channel.id)
    await room.env.settle()
    assert everything(room) == before
    sql(room.database, "UPDATE tables SET state = :state", state=ours)


async def test_a_later_releases_settings_and_history_are_refused_untouched(room):
    await room.deal("10 6", dealer="10 8")
    await room.click(room.alice, "Stay")
    await room.admin("settings", daily=5)
    later = '{"daily": 500, "tips": true}'
    sql(room.database, "UPDATE servers SET settings = :later", later=later)
    sql(room.database, """UPDATE plays SET record = replace(record, '"net"', '"tip": 1,"net"')""")
    assert "newer version" in await room.admin("settings", daily=6)
    assert "newer version" in await room.ask(room.alice, "history")
    assert sql(room.database, "SELECT settings FROM servers") == [(later,)]


async def test_defaults_are_left_out_so_a_new_field_costs_an_older_release_nothing(room):
    await room.start(decks=2)
    ((state,),) = sql(room.database, "SELECT state FROM tables")
    assert json.loads(state)["game"]["rules"] == {"decks": 2}
