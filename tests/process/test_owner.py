import asyncio
import json
import os
import pty
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Database
from tests.support.discord_server import TOKEN
from tests.support.rigging import bankroll, choose, problems, sql

SECRET = "aB3_" * 8


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not"),
        ({"DISCORD_TOKEN": SECRET}, "refused DISCORD_TOKEN. It looks like the client secret"),
        ({"DYNO": "worker.1"}, "set DATABASE_URL"),
    ],
)
async def test_a_first_run_mistake_gets_a_short_message(bots, settings, why):
    status, said = await bots.run(**settings)
    assert (status, why in said, "Traceback" in said, SECRET in said) == (1, True, False, False), (
        said
    )


async def test_at_a_terminal_it_asks_for_the_token_unechoed_and_saves_it(server, bots, tmp_path):
    keyboard, terminal = pty.openpty()
    bot = bots.launch(stdin=terminal, DISCORD_TOKEN="", DATABASE_URL="")
    await bots.prints(bot, "Token: ", within_s=30)
    os.write(keyboard, f"Bot {TOKEN}\n".encode())
    await bots.logins(1, bot)
    os.set_blocking(keyboard, False)
    with pytest.raises(BlockingIOError):
        os.read(keyboard, 100)
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert {(tmp_path / name).stat().st_mode & 0o777 for name in (".env", "blackjack.db")} == {
        0o600
    }
    await bots.prints(bot, "permissions=377957174272")
    assert [command["name"] for command in server.commands] == ["blackjack", "blackjack-admin"]


async def test_doctor_names_each_mistake_and_then_none(server, bots, tmp_path):
    server.application["interactions_endpoint_url"] = "http://127.0.0.1/"
    status, said = await bots.run("doctor", DYNO="web.1")
    fixes = "\n".join(line for line in said.splitlines() if line.startswith("FIX"))
    for mistake in ("Endpoint URL", "not registered", "in no server", "wipes its disk", "web dyno"):
        assert mistake in fixes
    assert (status, list(tmp_path.glob("*.db"))) == (1, [])

    del server.application["interactions_endpoint_url"]
    server.channel()
    await bots.start()
    status, said = await bots.run("doctor")
    assert (status, "FIX" in said, TOKEN in said) == (0, False, False), said


async def test_backup_audit_and_the_move_to_postgres(server, bots, deal, database, postgres):
    bot = await bots.start()
    choose(database, 2 << 22, turn_s=300)  # a busy machine can take longer than a turn over this
    channel = await deal("10 9", "10 8")
    target = postgres.new_database()
    (backed_up, _), (copied, why) = await asyncio.gather(
        bots.run("backup", "copy.db"), bots.run("copy-to", target)
    )
    assert (backed_up, copied, "Stop the bot" in why) == (0, 1, True), why

    with closing(sqlite3.connect(bots.folder / "copy.db")) as copy, copy:
        assert copy.execute("UPDATE wallets SET balance = balance + 100").rowcount == 1
    (good, report), (bad, where) = await asyncio.gather(
        bots.run("audit", "--json"), bots.run("audit", DATABASE_URL="sqlite:///copy.db")
    )
    assert (good, json.loads(report)["on_tables"], json.loads(report)["balanced"]) == (0, 100, True)
    assert (bad, "user 1 in 8388608 holds 901, but its entries come to 900" in where) == (1, True)

    await bots.stop(bot, signal.SIGTERM)
    database.disconnect()
    assert (await bots.run("copy-to", target))[0] == 0
    assert "already has rows" in (await bots.run("copy-to", target))[1]
    await bots.start(DATABASE_URL=target)
    await server.click(channel, 1, "Stay")
    await channel.shows("**+100**")
    with closing(Database(target)) as moved:
        assert (problems(moved), bankroll(moved, channel.guild_id, 1)) == ([], 1100)
        assert len(sql(moved, "SELECT * FROM ledger")) == 3
