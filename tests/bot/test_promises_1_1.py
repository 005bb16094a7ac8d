"""What release 1.1 stored must work in every later one. Never edit these to pass."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import Database
from bot.store.migrate import migrate
from tests.support.rigging import sql
from tests.support.room import text_of


@pytest.fixture
def database(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "fixtures/release-1.1.sqlite", tmp_path / "old.db")
    with closing(Database(f"sqlite:///{tmp_path}/old.db")) as database:
        migrate(database)
        yield database


async def test_a_solo_hand_a_season_and_an_event_carry_on(room):
    await room.wait(60)  # past the clock that stored it
    hand = (await room.slash(room.alice, "play")).response
    assert "`6♠ 5♠` **11** · bet 100" in text_of(hand)
    await room.alice.click(hand, label="Double")
    assert room.bankroll(room.alice) == 1_200

    assert "**#1** Alice (you) · 1,100" in await room.ask(room.alice, "leaderboard", season=1)
    assert "monthly" in await room.admin("settings")
    assert "for good. `spam`" in await room.admin("log", player=room.carol)
    assert "banned" in await room.ask(room.carol, "daily")
    assert "**500**" in await room.ask(room.bob, "daily")  # forgotten with 300
    assert " of 1." in await room.ask(room.alice, "train")

    # This Discord never had the event's threads, so its tables are ranked as they stood.
    await room.wait(400)
    assert any("P2 wins!" in text_of(message) for message in room.channel.history())
    assert sql(room.database, "SELECT to_wallet FROM ledger WHERE kind = 'prize'") == [(50_000,)]
