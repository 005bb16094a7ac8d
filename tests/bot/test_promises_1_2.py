"""What release 1.2 stored must work in every later one. Never edit these to pass."""

import shutil
from contextlib import closing
from pathlib import Path

import discord
import pytest

from bot.store.database import Database
from bot.store.migrate import migrate
from tests.support.pages import home, tap
from tests.support.rigging import sql
from tests.support.room import parts, text_of


@pytest.fixture
def database(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "fixtures/release-1.2.sqlite", tmp_path / "old.db")
    with closing(Database(f"sqlite:///{tmp_path}/old.db")) as database:
        migrate(database)
        yield database


async def test_a_hand_a_tournament_a_challenge_a_duel_and_a_purchase_carry_on(room):
    await room.wait(60)  # past the clock that stored it
    hand = (await room.slash(room.alice, "play")).response
    assert "`6♠ 5♠` **11** · bet 100" in text_of(hand)
    await room.alice.click(hand, label="Double")
    assert room.bankroll(room.alice) == 1_200

    await room.slash(room.bob, "table")
    await room.click(room.bob, "Stay")
    assert f"{room.alice.mention} wins!" in room.text

    challenge = (await room.slash(room.carol, "challenge")).response
    await room.carol.click(challenge, label="Continue")
    assert "Challenge, 2 of 10" in text_of(challenge)
    assert room.alice.mention in await tap(
        room.bob, await home(room, room.bob), "More games", "Duels"
    )
    await tap(room.bob, shop := await home(room, room.bob), "More", "Shop")
    backs = parts(shop, discord.ui.Select)[1].options
    assert "Crimson cards · in use" in [back.label for back in backs]
    assert room.bankroll(room.bob) == 600
    assert "Asia/Tokyo" in await room.admin("settings")
    assert ("series",) in sql(room.database, "SELECT kind FROM chores")
