import pytest

from bot.casino.table import solo
from game import Blackjack
from tests.support import rigging
from tests.support.cards import stacked
from tests.support.rigging import sql


@pytest.fixture
def stack(room, monkeypatch):
    """Stack the next hand, at a solo table that is open or yet to be."""

    def stack(hand, dealer="10 8", then=""):
        shoe = stacked(hand, dealer=dealer, then=then)
        monkeypatch.setattr(solo, "Blackjack", lambda rules: Blackjack(rules, shoe=shoe))
        query = "SELECT id FROM tables WHERE closed_ms IS NULL AND channel_id = id"
        for (table_id,) in sql(room.database, query):
            rigging.stack_shoe(room.database, table_id, hand, dealer=dealer, then=then)

    return stack
