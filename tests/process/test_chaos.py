"""Short versions of benchmarks/chaos."""

import asyncio
import json

import pytest

from benchmarks.chaos.limits import too_large
from benchmarks.chaos.storm import Chaos
from tests.support.rigging import problems, sql


@pytest.mark.parametrize(("url", "processes"), [("sqlite", 1), ("postgres", 2)], indirect=["url"])
async def test_no_chip_or_card_changes_in_a_storm(server, bots, processes):
    chaos = Chaos(server, bots, tables=10, steps=500, kills=3, processes=processes, seed=3)
    async with asyncio.timeout(400):
        assert await chaos.run() == []
    assert chaos.referee.rounds > 20


async def test_the_referee_notices_planted_faults_that_the_audit_cannot(server, bots, database):
    def plant(database):
        sql(
            database,
            "UPDATE wallets SET balance = balance + 1, worth = worth + 1 WHERE user_id = 1",
        )
        gift = "to_wallet = to_wallet + 1, to_house = to_house - 1"
        sql(database, f"UPDATE ledger SET {gift} WHERE user_id = 1 AND kind = 'opening'")
        for table_id, state in sql(database, "SELECT id, state FROM tables WHERE state <> ''"):
            data = json.loads(state)
            data["game"]["dealer"] = data["game"]["dealer"].swapcase()  # other suits
            change = "state = :state, version = version + 1"
            sql(
                database,
                f"UPDATE tables SET {change} WHERE id = :id",
                state=json.dumps(data),
                id=table_id,
            )

    findings = await Chaos(server, bots, tables=10, steps=300, kills=1, seed=3).run(plant)
    assert any("User 1 should have" in finding for finding in findings)
    assert any("A shown card changed" in finding for finding in findings)
    assert problems(database) == []


def test_the_referee_notices_a_message_that_discord_would_refuse():
    row = {"type": 1, "components": [{"type": 2, "label": "Hit", "custom_id": "bj:hit"}] * 6}
    broken = list(too_large({"data": {"content": "x" * 2001, "components": [row]}}))
    assert broken == ["content is 2001, over 2000", "repeated ids is 5, over 0", "row is 6, over 5"]
