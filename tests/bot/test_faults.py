"""Faults that simcord can stage. tests/process has those that need a real process."""

import discord
import pytest

from bot.clock import now_ms
from bot.publisher.message import TableMessage
from tests.support.rigging import sql
from tests.support.room import parts, private


def deny(room, **permissions):
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
    return room.guild.create_text_channel("strict", overwrites={room.env.bot.user: overwrite})


async def test_an_open_modal_and_the_old_buttons_work_after_a_restart(room):
    await room.start()
    room.stack("10 9", dealer="10 8")
    modal = await room.click(room.alice, "Bet…")
    await room.restart()
    await room.alice.submit_modal(modal, {"amount": "100"})
    await room.click(room.alice, "Deal")
    await room.restart()
    await room.click(room.alice, "Stay")
    assert room.bankroll(room.alice) == 1100


async def test_a_failed_edit_leaves_the_card_dealt_and_the_message_catches_up(room):
    await room.deal("2 3", dealer="10 8", then="4")
    room.env.inject_error("POST", "/interactions/*/*/callback", status=503)
    room.env.inject_error("PATCH", "/webhooks/*/*/messages/*", status=503)
    assert (await room.click(room.alice, "Hit")).acknowledged
    await room.wait(1)
    assert "`2♠ 3♠ 4♠`" in room.text


@pytest.mark.on_both_databases
async def test_a_deleted_message_comes_back_with_the_same_hands(room):
    await room.deal("10 9", dealer="10 8")
    before = room.text
    room.env.backend.delete_message(room.channel.id, room.table.id)
    await room.env.settle()
    assert room.text == before
    await room.click(room.alice, "Stay")
    assert "bankroll 1,100" in room.line(room.alice)


async def test_a_message_deleted_while_the_bot_was_down_comes_back_at_the_next_change(room):
    await room.deal("10 9", dealer="10 8")
    await room.env.bot.finish()
    room.env.backend.messages[room.channel.id].clear()
    await room.restart()
    await room.wait(30)
    assert "bankroll 1,100" in room.line(room.alice)


async def test_edits_go_through_the_channel_once_the_token_has_expired(room):
    await room.admin("settings", idle_minutes=20)
    await room.start()
    await room.wait(1200)
    assert "nobody was playing" in room.text
    assert room.env.http_requests[-1].path.startswith("/channels/")


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50083)])
async def test_a_message_that_cannot_be_edited_is_replaced(room, status, code):
    await room.deal("10 9", dealer="10 8")
    await room.restart()
    old = room.table.id
    room.env.inject_error(
        "PATCH", f"/channels/*/messages/{old}", status=status, code=code, times=None
    )
    await room.wait(30)
    assert room.table.id != old
    assert "bankroll 1,100" in room.line(room.alice)


@pytest.mark.parametrize(("status", "code", "tries"), [(403, 50001, [1]), (503, 0, range(17, 30))])
async def test_retries_end_or_slow_and_the_next_click_mends_the_message(room, status, code, tries):
    await room.deal("10 9", dealer="10 8")
    await room.restart()
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code, times=None)
    await room.wait(300)
    assert sum(call.method == "PATCH" for call in room.env.http_requests) in tries
    assert "round is over" in private(await room.click(room.alice, "Stay"))
    assert "bankroll 1,100" in room.line(room.alice)


async def test_a_missing_permission_is_named_and_no_chips_are_taken(room):
    await room.start()
    open_channel, bet = room.channel, room.buttons["100"]
    room.channel = deny(room, send_messages=True)
    assert "**Send Messages**" in await room.ask(room.alice, "start")
    stored = room.env.backend.channels
    stored[open_channel.id].overwrites = stored[room.channel.id].overwrites
    room.channel = open_channel
    assert "**Send Messages**" in private(*await room.press((room.alice, bet)))
    assert room.bankroll(room.alice) is None


async def test_without_attach_files_the_game_goes_on_in_text(room):
    room.channel = deny(room, attach_files=True)
    await room.deal("10 9", dealer="10 8")
    await room.click(room.alice, "Stay")
    assert "bankroll 1,100" in room.line(room.alice)
    assert parts(room.table, discord.ui.MediaGallery) == []


@pytest.mark.on_both_databases
@pytest.mark.parametrize("gone", ["channel", "server"])
async def test_a_deleted_channel_or_server_settles_and_closes_its_tables(room, gone):
    await room.deal("10 9", dealer="10 8")
    if gone == "channel":
        room.env.backend.delete_channel(room.channel.id)
    else:
        room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id)})
    await room.env.settle()
    assert room.bankroll(room.alice) == 1100
    assert sql(room.database, "SELECT id FROM tables WHERE closed_ms IS NULL") == []


@pytest.mark.on_both_databases
@pytest.mark.parametrize(
    "damage",
    [
        "'{'",
        "'[]'",
        "replace(state, ',\"game', '0.5.,\"game')",
        "replace(state, 'playing', 'betting')",
    ],
)
async def test_an_unreadable_table_is_set_aside_and_the_others_go_on(room, damage):
    await room.deal("10 6", dealer="10 8")
    sql(room.database, f"UPDATE tables SET state = {damage}")
    broken, room.channel = room.channel, room.guild.create_text_channel("other")
    await room.deal("10 9", dealer="10 8")
    await room.restart()
    await room.wait(30)
    assert room.bankroll(room.alice) == 1100
    room.channel = broken
    assert "every stake returned" in room.text


async def test_a_flood_of_clicks_is_shed_and_all_are_answered(room, monkeypatch):
    monkeypatch.setattr("bot.store.database.MAX_WAITING", 20)  # simcord slows with each in flight
    await room.start()
    results = await room.press(*[(room.alice, room.buttons["100"])] * 40)
    busy = [result for result in results if result.ephemeral]
    assert len(busy) >= 1
    assert all("very busy" in private(result) for result in busy)
    await room.click(room.alice, "50")
    assert room.bankroll(room.alice) == 950


async def test_if_the_table_cannot_be_moved_the_old_message_goes_on(room):
    await room.deal("2 3", dealer="10 8", then="4")
    room.env.inject_error("POST", "/interactions/*/*/callback", status=503)
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    assert "couldn't post" in await room.ask(room.bob, "table")
    await room.click(room.alice, "Hit")
    assert "`2♠ 3♠ 4♠`" in room.text


@pytest.mark.parametrize("can_post", [True, False])
async def test_an_edit_refused_for_an_unknown_reason_is_posted_instead(room, can_post):
    await room.deal("10 9", dealer="10 8")
    await room.restart()
    old = room.table.id
    room.env.inject_error("PATCH", f"/channels/*/messages/{old}", status=400, code=777, times=None)
    if not can_post:
        room.env.inject_error("POST", "/channels/*/messages", status=400, code=777, times=None)
    await room.wait(30)
    assert (room.table.id != old) == can_post
    if not can_post:
        await room.click(room.alice, "Stay")
    assert "bankroll 1,100" in room.line(room.alice)


async def test_an_answer_whose_file_is_refused_comes_without_it(room):
    await room.deal("10 9", dealer="10 8")
    await room.all_stay()
    room.env.inject_error("POST", "/interactions/*/*/callback", status=400, code=400001)
    said = await room.ask(room.alice, "stats")
    assert ("Hands: 1" in said, "couldn't attach `profile.jpeg`" in said) == (True, True)


async def test_a_copy_posted_just_before_a_crash_becomes_the_table_at_its_first_click(room):
    await room.deal("10 9", dealer="10 8")
    first = room.table.id
    room.env.inject_error("DELETE", "*", status=403, times=2)
    await room.slash(room.bob, "table")
    await room.env.bot.finish()
    sql(room.database, "UPDATE tables SET message_id = :first", first=first)
    await room.restart()
    await room.wait(30)
    assert "▶" in room.text
    assert "round is over" in private(await room.click(room.alice, "Stay"))
    await room.wait(10)
    assert ("**+100**" in room.text, len(room.channel.history())) == (True, 1)


async def test_an_edit_that_outlived_its_lease_is_written_again(room, monkeypatch):
    await room.deal("2 3", dealer="10 8", then="4")
    edit, versions = TableMessage.edit, []

    async def slow_edit(self, message_id, frame, *more):
        await edit(self, message_id, frame, *more)
        versions.append(frame.version)
        monkeypatch.setattr(
            "bot.publisher.lease.now_ms", lambda: now_ms() + hung_ms.pop(0) if hung_ms else now_ms()
        )

    hung_ms = [5_000]
    monkeypatch.setattr(TableMessage, "edit", slow_edit)
    await room.click(room.alice, "Hit")
    assert versions == [versions[0], versions[0] + 1]
