import asyncio
import json
import os
import sys

import pytest

from tests.support.rigging import sql

# Root may write to anything, unless it gives that right up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def add_plays(database):
    sql(
        database,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500) "
        "INSERT INTO plays (at_ms, guild_id, table_id, round, user_id, record) "
        "SELECT 0, 1, 1, i, 1, 'needle' FROM n",
    )


def spoil_a_page(file, size):
    data = bytearray(file.read_bytes())
    start = data.rindex(b"needle") // size * size
    data[start : start + size] = b"\xff" * size
    file.write_bytes(data)


@pytest.mark.on_both_databases
async def test_doctor_says_whether_a_bot_is_running(server, bots, deal, database):
    bot = await bots.start()
    await deal("10 9", "10 8")
    database.disconnect()
    status, said = await bots.run("doctor")
    running = "as a running bot does" if database.file else "A bot is running on it"
    assert (status, f"{running}. The last click was taken" in said) == (0, True), said
    await bots.stop(bot)
    status, said = await bots.run("doctor")
    assert (status, "FYI  No bot is" in said, "It takes writes" in said) == (0, True, True), said


@pytest.mark.on_both_databases
async def test_a_corrupt_page_is_named(bots, database, request):
    add_plays(database)
    commands = [["doctor"], ["audit", "--json"]]
    if database.file:
        database.disconnect()
        spoil_a_page(database.file, 4096)
        commands.append(["backup", "copy?.db"])
    else:
        postgres = request.getfixturevalue("postgres")
        sql(database, "CHECKPOINT")
        [(path,)] = sql(database, "SELECT pg_relation_filepath('plays')")
        postgres.crash()
        spoil_a_page(postgres.data / path, 8192)
        postgres.start()
    results = await asyncio.gather(*(bots.run(*command) for command in commands))
    for status, said in results:
        assert (status, said.count("is damaged"), "'plays'" in said) == (1, 1, True), said
    assert json.loads(results[1][1])["problems"]


async def test_a_read_only_file_is_named(server, bots, database):
    database.disconnect()
    database.file.chmod(0o400)
    commands = [[], ["doctor"], ["audit"], ["backup", "copy.db"]]
    processes = [bots.launch(*AS_A_USER, sys.executable, "-m", "bot", *c) for c in commands]
    assert [await asyncio.to_thread(process.wait, 60) for process in processes] == [1, 1, 0, 0]
    assert bots.log.count(f"{database.file} is read-only") == 4


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_a_read_only_postgres_and_an_install_without_the_bot_are_named(
    server, bots, database
):
    name = bots.url.rpartition("/")[2]
    sql(database, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    commands_only = {"scopes": ["applications.commands"], "permissions": "0"}
    server.application["integration_types_config"] = {"0": {"oauth2_install_params": commands_only}}
    _, said = await bots.run("doctor")
    assert "FIX  It takes no writes" in said
    assert "FIX  Add App would install the commands without the bot" in said


async def test_the_trial_posts_edits_pings_nobody_and_deletes(server, bots):
    channel, bodies = server.channel(), []
    server.on_write = lambda message: bodies.append((message.has_picture, message.body))
    _, said = await bots.run("doctor", "--channel", str(channel.id))
    for step in ("can post a table with its picture", "can edit it", "pinged nobody", "can delete"):
        assert step in said
    (drawn, posted), (redrawn, edited) = bodies
    assert (drawn, redrawn, posted["components"] != edited["components"]) == (True, True, True)
    assert posted["allowed_mentions"] == edited["allowed_mentions"] == {"parse": []}
    assert (channel.messages, server.gateway.logins) == ({}, 0)


async def test_the_trial_gives_each_failure_its_fix_and_still_tidies_up(server, bots):
    channel, hidden = server.channel(), server.channel()
    server.inject("post", status=403, code=400001)
    server.inject("edit", status=400, code=50083)
    status, said = await bots.run("doctor", "--channel", f"<#{channel.id}>")
    for line in ("refuse uploads here", "can post a table in text", "unlock the thread"):
        assert line in said
    assert (status, channel.messages) == (1, {})

    hidden.forbidden = True
    results = await asyncio.gather(
        bots.run("doctor", "--channel", str(hidden.id)), bots.run("doctor", "--channel", "general")
    )
    for (status, said), fix in zip(results, ("View Channel", "Copy Channel ID"), strict=True):
        assert (status, fix in said, "Traceback" in said) == (1, True, False), said


async def test_commands_print_on_a_console_that_cannot_show_a_name(bots):
    _, said = await bots.run("doctor", DATABASE_URL="sqlite:///卓.db", PYTHONIOENCODING="cp437")
    assert "\\u5353.db will be created" in said
