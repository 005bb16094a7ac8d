"""Every table of the schema, whichever feature adds it, is erased with its user and its server."""

import re
from itertools import count

import pytest
from sqlalchemy import Boolean, Text, insert, select

from bot.store import erasure, transfer
from bot.store.schema import metadata
from tests.support.room import lit

USER, SERVER, TABLE = 7_001, 7_002, 7_003
OF_A_USER = re.compile(r"(\w+_)?user_id|member_id|actor_id|host_id|owner_id|confirmed_by")
OF_A_SERVER = {"guild_id": SERVER, "scope": SERVER, "table_id": TABLE, "import_id": TABLE}
OF_NOBODY = re.compile(
    r"(\w+_)?(application|channel|parent|message|role|writer|holder|subject|event|duel)_id"
)
# docs/privacy.md says why each stays, and for how long.
OUTLASTS_A_USER = {"breaks.user_id", "pings.user_id", "crowns.user_id", "imports.confirmed_by"}
OUTLASTS_A_USER |= {"log.actor_id"}
OUTLASTS_A_USER |= {"log.user_id", "bans.member_id"}  # which `forget-me` clears in other steps
NO_SERVERS = {"breaks", "muted", "learners", "clicks", "cooldowns", "alias_key", "uptimes"}
GO_LAST = {"installs", "chores"}  # once the rest has, in the feature's own step


def fill(tx, user, server, table_id):
    """Give every table one row, which names these wherever it has a column for them."""
    serial = count(user * 1_000)
    for table in metadata.tables.values():
        row = {}
        for column in table.c:
            if isinstance(column.type, Text | Boolean):
                row[column.name] = str(next(serial)) if isinstance(column.type, Text) else False
            elif OF_A_USER.fullmatch(column.name):
                row[column.name] = user
            elif column.name in OF_A_SERVER or column.name == "id":
                row[column.name] = server if OF_A_SERVER.get(column.name) == SERVER else table_id
            else:
                row[column.name] = 0 if column.name.startswith("to_") else next(serial)
        tx.execute(insert(table), row)


@pytest.fixture
def filled(database):
    with database.transaction() as tx:
        tx.execute(metadata.tables["alias_key"].delete())
        fill(tx, USER, SERVER, TABLE)
        fill(tx, 8_001, 8_002, 8_003)
        tx.info["alias_key"] = b"any"
        yield tx


def columns_with(tx, number):
    columns = (column for table in metadata.tables.values() for column in table.c)
    return {str(each) for each in columns if number in tx.scalars(select(each)).all()}


def test_every_id_in_the_schema_is_known_to_be_a_users_a_servers_or_nobodys():
    columns = [column for table in metadata.tables.values() for column in table.c]
    ids = [each for each in columns if each.name.endswith(("_id", "_by"))]
    assert [
        str(each)
        for each in ids
        if not (OF_A_USER.fullmatch(each.name) or OF_NOBODY.fullmatch(each.name))
        and each.name not in OF_A_SERVER
    ] == []


@pytest.mark.on_both_databases
def test_a_user_is_erased_from_every_table_and_nobody_else_is(filled):
    others = columns_with(filled, 8_001)
    erasure.erase_user(filled, USER, [SERVER], [])
    assert (columns_with(filled, USER), columns_with(filled, 8_001)) == (OUTLASTS_A_USER, others)


@pytest.mark.on_both_databases
def test_a_server_is_erased_from_every_table_and_no_other_is(filled):
    while erasure.erase_some_of_server(filled, SERVER):
        pass
    rows = {name: len(filled.execute(select(t)).all()) for name, t in metadata.tables.items()}
    assert rows == {name: 2 if name in NO_SERVERS | GO_LAST else 1 for name in rows}
    assert columns_with(filled, SERVER) == {f"{name}.guild_id" for name in GO_LAST}


def copies(member, file):
    held = file.read_bytes()
    return held.count(str(member.id).encode()) + held.count(member.id.to_bytes(8))


def leave_a_fragment(room):
    """As SQLite does by itself now and then, and did for every freed page under release 1.1.0."""
    with room.database.transaction() as tx:
        tx.exec_driver_sql("PRAGMA secure_delete=OFF")
        tx.exec_driver_sql("INSERT INTO learners VALUES (1, ?)", (str(room.alice.id) * 20_000,))
        tx.exec_driver_sql("DELETE FROM learners WHERE user_id = 1")
        tx.exec_driver_sql("PRAGMA secure_delete=ON")


@pytest.mark.parametrize("is_small", [True, False])
async def test_forget_me_leaves_the_id_in_no_backup_nor_in_a_small_file(
    room, tmp_path, monkeypatch, is_small
):
    if not is_small:
        monkeypatch.setattr(erasure, "LARGEST_REWRITTEN", 0)
    for member in [room.alice, room.bob] * 4:
        hand = (await room.slash(member, "play", bet="10")).response
        while moves := {"Stay", "No insurance"} & lit(hand).keys():
            await room.wait(1)
            await member.click(hand, label=moves.pop())
    leave_a_fragment(room)
    await room.forget(room.alice)
    file, backup = room.database.file, tmp_path / "backup.db"
    transfer.backup(file, backup)
    assert copies(room.bob, backup) > 10
    assert copies(room.alice, backup) == 0
    assert copies(room.alice, file.with_name(f"{file.name}-wal")) == 0
    assert (copies(room.alice, file) == 0) == is_small


async def test_repeating_forget_me_cannot_keep_the_file_busy(room, monkeypatch):
    scrubs = []
    monkeypatch.setattr(erasure, "scrub", scrubs.append)
    monkeypatch.setattr("bot.background.housekeeping._BYTES_SCRUBBED_A_MS", 1)
    for _ in range(3):
        await room.forget(room.alice)
    assert len(scrubs) == 1
    await room.wait(1_800)
    assert len(scrubs) == 2
