from dataclasses import replace

import pytest

from game import CLASSIC, VEGAS
from game.strategy import chart
from tests.support import rigging


@pytest.mark.parametrize("name", ["Wegas", "Classic"])
async def test_rules_under_any_name_are_graded_by_the_chart_that_fits(room, name, interpreter):
    await room.deal("10 6", dealer="10 8", rules="Vegas")
    rigging.change_rules(room.database, name=name)
    await room.click(room.alice, "Surrender")
    assert "1 of 1 move (100%)" in await room.ask(room.alice, "stats")
    interpreter.escaped = [text for text in interpreter.escaped if "Wegas" not in text]


def test_only_rules_that_change_the_best_move_change_the_chart():
    cosmetic = replace(VEGAS, name="House", seats=2, min_bet=500, insurance=False)
    assert chart.known_chart(cosmetic) is chart.known_chart(VEGAS) is not chart.known_chart(CLASSIC)
    assert chart.known_chart(replace(VEGAS, double=False)) is None
