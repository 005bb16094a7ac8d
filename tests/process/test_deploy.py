"""A deploy, with the real release 1.0.0 still running on the same database."""

import asyncio
import os
import subprocess
from contextlib import closing

import pytest

from bot.store.database import Database
from tests.support import rigging
from tests.support.bot_process import ROOT

RELEASE_1 = "5d818fe"
pytestmark = [pytest.mark.on_both_databases, pytest.mark.may_skip]


@pytest.fixture
def release_1(tmp_path, bots):
    """The settings that run the old release in place of this one."""
    archive = subprocess.run(
        ["git", "archive", RELEASE_1, "bot", "game"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.skip("this checkout lacks the project's history")
    (folder := tmp_path / "release-1").mkdir()
    subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)
    return {
        "PYTHONPATH": bots.environment()["PYTHONPATH"].replace(
            f"{os.pathsep}{ROOT}", f"{os.pathsep}{folder}"
        )
    }


async def test_the_old_release_voids_no_hand_and_takes_no_click(server, bots, release_1, url):
    channel = server.channel()
    old = await bots.start(**release_1)
    await server.slash(channel, 1, "blackjack-admin settings", turn_seconds=5)
    await server.slash(channel, 1, "blackjack start", players=1)
    await server.click(channel, 1, "100")
    await channel.shows("▶")
    with closing(Database(url)) as database:
        assert rigging.sql(database, "SELECT * FROM alembic_version") == [("0001",)]
        await bots.start()
        await asyncio.sleep(5)  # the old process's deadline passes
        for number in range(1, 4):
            if "Stay" in channel.table.buttons:
                server.click(channel, 1, "Stay")
            await channel.shows("Place your bets")
            rigging.stack_shoe(database, channel.id, "10 6", dealer="10 9")
            click = server.click(channel, 1, "Same bet")
            await channel.shows(f"Round {number + 1}")
            assert click.said == []
        await server.click(channel, 1, "Stay")
        await channel.shows("**-100**")
        kinds = rigging.sql(database, "SELECT kind FROM ledger WHERE kind <> 'stake' ORDER BY id")
        assert kinds == [("opening",)] + [("settlement",)] * 4
        assert (old.poll(), rigging.problems(database)) == (None, [])
    assert "set aside" not in bots.log
