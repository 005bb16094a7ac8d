import discord
import pytest

from bot.features.threads import rules as threads
from tests.support.lobby import new_table, panel
from tests.support.pages import tap
from tests.support.rigging import sql
from tests.support.room import lit, private, text_of


@pytest.fixture
async def hall(room):
    assert "has a lobby" in await room.admin("lobby")
    return room.channel


@pytest.mark.on_both_databases
async def test_a_table_opens_in_a_thread_is_listed_and_is_archived_when_it_closes(room, hall):
    assert "No public table" in text_of(panel(hall))
    said = await new_table(room.alice, panel(hall), pace="Together")
    (room.channel,) = hall.threads
    assert (said, room.channel.name[:5]) == (
        f"Your table is open: {room.channel.mention}",
        "Alice",
    )
    assert [each.id for each in hall.history() if not each.flags.ephemeral] == [panel(hall).id]
    assert "everyone plays at once" in await room.more(room.bob)
    edits = len([call for call in room.env.http_requests if call.method == "PATCH"])
    for member in (room.alice, room.bob, room.carol):
        await room.click(member, "100")
    await room.wait(6)
    assert f"{room.channel.mention} · **4** seats free\n-# Vegas rules" in text_of(panel(hall))
    assert len([call for call in room.env.http_requests if call.method == "PATCH"]) == edits + 1
    await room.ask(room.alice, "end")
    await room.wait(6)
    assert "ended the table" in room.text and room.is_archived(room.channel)
    assert "No public table" in text_of(panel(hall))


async def test_the_other_buttons_answer_privately(room, hall):
    assert "Here are" in private(await room.bob.click(panel(hall), label="Daily"))
    assert "Bob (you)" in private(await room.bob.click(panel(hall), label="Leaderboard"))
    await room.admin("settings", rules="Classic")
    form = await room.bob.click(panel(hall), label="Play solo")
    hand = await room.bob.submit_modal(form, {"amount": "50", "lucky_word": ""})
    assert hand.ephemeral and "bet 50" in text_of(hand.response)
    back = await room.bob.click(panel(hall), label="Play solo")
    assert text_of(back.response) == text_of(hand.response)


async def test_a_private_table_admits_only_those_invited(room, hall):
    await new_table(room.alice, panel(hall), who="Private", invited=[room.bob])
    await room.wait(6)
    (room.channel,) = hall.threads
    assert "No public table" in text_of(panel(hall))
    await room.click(room.bob, "100")
    assert "is private" in private(*await room.press((room.carol, room.buttons["100"])))
    assert "Invite" not in lit((await room.click(room.bob, "More")).response)
    more = (await room.click(room.alice, "More")).response
    blank = {"custom_id": lit(more)["Invite"].replace("ask-", ""), "components": []}
    forged, empty = (room.send(each, blank, kind=5) for each in (room.bob, room.alice))
    await room.env.settle()
    assert "Only the person" in private(forged) and "Choose someone" in private(empty)
    for guests in [[room.carol], *[[room.member(f"g{n}{k}") for k in range(6)] for n in range(4)]]:
        form = await room.alice.click(more, label="Invite")
        said = private(await room.alice.submit_modal(form, {"invited": guests}))
    assert "20 invited" in said
    await room.click(room.carol, "100")
    assert "bet 100" in room.line(room.carol)
    await room.ask(room.alice, "end")
    await room.wait(2)
    await room.click(room.bob, "Play again")
    assert "is private" in private(*await room.press((room.manager, room.buttons["100"])))


async def test_a_member_can_hold_two_tables_open(room, hall):
    for _ in range(2):
        assert "is open" in await new_table(room.alice, panel(hall))
    assert "already have 2 tables" in await new_table(room.alice, panel(hall))
    await room.wait(700)
    assert all(map(room.is_archived, hall.threads))
    assert "is open" in await new_table(room.alice, panel(hall))


async def test_a_channel_that_has_a_table_offers_three_ways_to_play(room):
    await room.start(players=2)
    await room.click(room.alice, "100")
    offer = (await room.slash(room.bob, "start")).response
    assert list(lit(offer)) == ["Take a seat", "New table", "Play solo"]
    await room.bob.click(offer, label="Take a seat")
    assert "You have a seat" in offer.content and "no bet yet" in room.line(room.bob)
    offer = (await room.slash(room.carol, "start")).response
    assert "Take a seat" not in lit(offer)
    assert "is open" in await new_table(room.carol, offer)
    await room.admin("lobby")
    assert "no seat free" in text_of(panel(room.channel))


async def test_the_panel_survives_deletion_and_a_restart_until_it_is_taken_down(room, hall):
    await room.admin("lobby")
    await room.restart()
    room.env.backend.delete_message(hall.id, panel(hall).id)
    await room.wait(6)
    await room.start(mode="Tournament")
    await room.wait(6)
    assert "Classic tournament" in text_of(panel(hall))
    assert "taken down" in await room.admin("lobby", remove=True)
    await room.wait(6)
    assert len(hall.history()) == 1
    assert "no lobby" in await room.admin("lobby", remove=True)
    assert "took down the lobby" in await room.admin("log")


async def test_a_missing_thread_permission_is_named_and_all_else_works(room):
    for right, name in [("create_public_threads", "Public"), ("create_private_threads", "Private")]:
        barred = {room.env.bot.user: discord.PermissionOverwrite(**{right: False})}
        hall = room.channel = room.guild.create_text_channel(name, overwrites=barred)
        assert f"**Create {name} Threads**" in await room.admin("lobby")
        assert f"**Create {name} Threads**" in await new_table(room.alice, panel(hall), who=name)
        assert "chips" in private(await room.bob.click(panel(hall), label="Daily"))
    await new_table(room.alice, panel(hall))
    (room.channel,) = hall.threads
    assert "not a thread" in await room.admin("lobby")
    room.channel = room.guild.create_news_channel("news")
    assert "ordinary text channel" in await room.admin("lobby")


async def test_discords_refusals_leave_nothing_behind(room, hall):
    room.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    assert "no table was opened" in await new_table(room.alice, panel(hall))
    assert sql(room.database, "SELECT id FROM tables WHERE closed_ms IS NULL") == []
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert "would not let me post" in await room.admin("lobby")


async def test_a_thread_made_just_before_a_crash_is_found_and_not_made_twice(
    room, hall, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(threads, "move_in", lambda *_: (_ for _ in ()).throw(ConnectionError))
        assert "on its way" in await new_table(room.alice, panel(hall))
    await room.restart(down_s=6)
    (room.channel,) = hall.threads
    assert "Place a bet" in room.text


async def test_opening_and_ending_threads_is_no_way_to_pester(room, hall):
    await room.ask(room.carol, "break", length="1 hour")
    for _ in range(3):
        await new_table(room.alice, panel(hall), invited=[room.bob, room.carol])
        room.channel = max(hall.threads, key=lambda thread: thread.id)
        await room.ask(room.alice, "end")
    assert "several threads lately" in await new_table(room.alice, panel(hall))
    added = {
        call.path.rpartition("/")[2]
        for call in room.env.http_requests
        if "thread-members" in call.path
    }
    assert added == {str(room.alice.id), str(room.bob.id)}


async def test_limits_on_threads_outlast_forget_me(room, hall):
    for _ in range(2):
        await new_table(room.alice, panel(hall), who="Private")
    await room.forget(room.alice)
    assert "already have 2 tables" in await new_table(room.alice, panel(hall))


async def test_someone_with_pings_off_is_not_added_to_a_thread(room, hall):
    await room.press((room.alice, "bj:pings:0"), (room.bob, "bj:pings:0"))
    await new_table(room.alice, panel(hall), invited=[room.bob, room.carol])
    paths = [call.path for call in room.env.http_requests if "thread-members" in call.path]
    assert {int(path.rpartition("/")[2]) for path in paths} == {room.alice.id, room.carol.id}


async def test_threads_that_discord_refused_lock_nobody_out(room, hall):
    room.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=3)
    for _ in range(3):
        assert "no table was opened" in await new_table(room.alice, panel(hall))
    assert "is open" in await new_table(room.alice, panel(hall))


async def test_a_threads_name_has_no_new_line_or_direction_mark(room, hall):
    await new_table(room.member("Eve\n\u202eabc"), panel(hall))
    assert hall.threads[0].name.startswith("Eve abc")


async def test_a_server_has_an_allowance_of_threads_which_comes_back(room, hall, monkeypatch):
    monkeypatch.setattr("bot.casino.table.thread._SERVER_BURST", 2)
    for member in (room.alice, room.bob):
        assert "is open" in await new_table(member, panel(hall))
    assert "Many tables" in await new_table(room.carol, panel(hall))
    await room.wait(15)
    assert "is open" in await new_table(room.carol, panel(hall))


async def test_a_manager_posts_a_lobby_and_takes_it_down_by_tapping(room, hall):
    other = room.guild.create_text_channel("casino")
    page = (await room.manager.slash(hall, "blackjack-admin settings")).response
    assert "has a lobby" in await tap(room.manager, page, "Lobby")
    await room.manager.select(page, [other])
    assert "has no lobby" in page.content and f"Also in: {hall.mention}" in page.content
    assert "Manage Server" in private(*await room.press((room.bob, lit(page)["Post a lobby"])))
    assert "has a lobby" in await tap(room.manager, page, "Post a lobby", "Post it again")
    await room.wait(6)
    assert "No public table" in text_of(panel(other))
    assert "taken down" in await tap(room.manager, page, "Take it down")
    await room.wait(6)
    assert other.history() == [] and list(lit(page)) == ["Post a lobby", "Settings"]


async def test_narrowing_the_channels_closes_only_the_lobbies_left_outside(room, hall):
    games = room.guild.create_category("Games")
    room.channel = inside = room.guild.create_text_channel("casino", category=games)
    await room.admin("lobby")
    await room.allow(channels=[games])
    await room.wait(6)
    assert "no longer played in this channel" in text_of(panel(hall)) and lit(panel(hall)) == {}
    assert "Play solo" in lit(panel(inside))


async def test_the_lobby_links_to_a_reposted_tables_new_message(room, hall):
    await room.start()
    await room.wait(6)
    old_id = room.table.id
    assert f"/{old_id} " in text_of(panel(hall))
    await room.slash(room.bob, "table")
    await room.wait(6)
    assert room.table.id != old_id and f"/{room.table.id} " in text_of(panel(hall))


async def test_a_table_that_is_set_aside_leaves_the_lobby_and_its_thread_is_archived(room, hall):
    await new_table(room.alice, panel(hall))
    (room.channel,) = hall.threads
    await room.click(room.alice, "100")
    await room.wait(6)
    assert room.channel.mention in text_of(panel(hall))
    sql(room.database, "UPDATE tables SET state = '{'")
    await room.wait(60)
    assert "every stake returned" in room.text
    assert "No public table" in text_of(panel(hall))
    assert room.is_archived(room.channel)


async def test_the_form_holds_members_to_enforced_rules_and_leaves_staff_the_choice(room, hall):
    await room.admin("settings", rules="Classic", enforce=True)
    for member, may_choose in [(room.alice, False), (room.manager, True)]:
        form = await member.click(panel(hall), label="New table")
        assert ("Vegas" in repr(form.modal)) == may_choose
    assert "Your table is open" in await new_table(room.manager, panel(hall), rules="Vegas")
