"""What release 1.1.0 left half done carries on. It kept pings and deletions with no chore."""

import pytest

from tests.support.rigging import chores_left, sql

pytestmark = pytest.mark.on_both_databases


async def upgrade(room, *statements):
    """Stop the bot, leave the store as that release would have, and start again."""
    await room.env.bot.finish()
    sql(room.database, "DELETE FROM chores")
    for statement in statements:
        sql(room.database, statement)
    await room.restart()
    await room.wait(1)


async def test_a_ping_that_had_its_answer_is_taken_away(room):
    await room.deal("10 9", "10 8", dealer="10 7")
    await room.wait(20)
    assert room.pings == [room.alice.id]
    ((*ping, message_id),) = sql(room.database, "SELECT * FROM pings")
    messages = room.env.backend.messages[room.channel.id]
    message = messages[message_id]
    await room.all_stay()
    messages[message_id] = message
    await upgrade(room, f"INSERT INTO pings VALUES {(*ping, message_id)}")
    assert (room.pings, sql(room.database, "SELECT * FROM pings")) == ([], [])


async def test_an_old_copy_that_it_meant_to_delete_goes(room):
    await room.start()
    old = await room.alice.send(room.channel, "stands for an old copy")
    where = f"{old.id}, 0, {room.guild.id}, {room.channel.id}"
    await upgrade(
        room, f"INSERT INTO litter (message_id, table_id, guild_id, channel_id) VALUES ({where})"
    )
    assert [each.id for each in room.channel.history()] == [room.table.id]
    assert (sql(room.database, "SELECT * FROM litter"), chores_left(room.database)) == ([], [])


async def test_a_chore_that_it_died_holding_is_taken_over(room):
    await room.admin("lobby")
    room.env.backend.messages[room.channel.id].clear()
    held_until_ms = round(room.env.now().timestamp() * 1000) + 6_000
    row = f"'lobby', {room.channel.id}, {room.guild.id}, 0, 1, 77, {held_until_ms}"
    await upgrade(room, f"INSERT INTO chores VALUES ({row})")
    assert room.channel.history() == []
    await room.wait(6)
    assert "lobby" in room.text
