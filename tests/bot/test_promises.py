"""What release 1 stored and posted must work in every later one. Never edit these to pass."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

import game
from bot.store.database import Database
from bot.store.migrate import migrate
from game.terminal.cli import main
from tests.support.rigging import sql
from tests.support.room import private

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def database(tmp_path):
    shutil.copy(FIXTURES / "release-1.sqlite", tmp_path / "old.db")
    with closing(Database(f"sqlite:///{tmp_path}/old.db")) as database:
        migrate(database)
        yield database


async def test_a_table_stored_in_mid_round_plays_on_from_its_old_buttons(room):
    ((table_id, guild_id, channel_id),) = sql(
        room.database, "SELECT id, guild_id, channel_id FROM tables WHERE closed_ms IS NULL"
    )
    assert (guild_id, channel_id) == (room.guild.id, room.channel.id), "simcord's ids have changed"
    assert "Daily chips: **300**" in await room.admin("rewards")
    assert "Hands: 1 · 1 won" in await room.ask(room.alice, "stats")
    assert "Moves: hit, stay · **+100**" in await room.ask(room.alice, "history")
    assert "That was the best move" in await room.ask(room.alice, "review")
    assert "on a break" in await room.ask(room.carol, "daily")
    assert "commitment" in private(await room.slash(room.bob, "verify"))

    # This Discord never had the message, and its clock is behind the one that stored the table.
    sql(room.database, "UPDATE tables SET message_id = NULL, writer_until_ms = 0")
    await room.slash(room.bob, "table")
    assert "`8♠ 3♦` **11** · bet 100" in room.text
    for decision, move in enumerate(["double", "stay"], 3):
        await room.press((room.alice, f"bj:{move}:{table_id}:{decision}"))
    await room.press((room.bob, f"bj:surrender:{table_id}:5"))
    assert (room.bankroll(room.alice), room.bankroll(room.bob)) == (1350, 950)
    await room.press((room.bob, f"bj:chips:{table_id}:2:50"))
    assert room.bankroll(room.bob) == 900


def test_a_proof_with_a_refill_still_verifies(capsys):
    assert main(["verify", str(FIXTURES / "proof-1.json")]) == 0
    assert "refills: 1" in capsys.readouterr().out


def test_the_public_names_are_still_there():
    promised = """CHIP CLASSIC VEGAS ArrayCardContainer BetError Blackjack BlackjackError Card
    CardContainer Dealer Deck Hand IllegalMoveError List ListCardContainer ListIterator ListNode
    Move Outcome Phase Player Rank Rules SeatError Shoe Suit"""
    assert set(promised.split()) <= set(game.__all__) & set(dir(game))


async def test_an_old_tournament_in_its_countdown_waits_for_its_starter(room):
    room.channel = room.guild.create_text_channel("other")
    await room.start(mode="Tournament")
    await room.click(room.bob, "100")
    countdown = "idle = false, deadline_ms = deadline_ms - 580000"  # as release 1 left it
    sql(room.database, f"UPDATE tables SET {countdown} WHERE channel_id = {room.channel.id}")
    await room.wait(60)
    assert "Bet to enter" in room.text


async def test_settings_from_before_enforce_stay_defaults_until_it_is_turned_on(room):
    room.channel = room.guild.create_text_channel("other")
    assert "only defaults" in await room.admin("settings", max_bet=100)
    await room.start(max_bet=0)
    await room.ask(room.alice, "end")
    assert "only defaults" not in await room.admin("settings", enforce=True)
    assert "largest bet is 100" in await room.ask(room.alice, "start", max_bet=0)
