import discord

from tests.support.lobby import new_table, panel
from tests.support.room import private, text_of


def added(room):
    paths = [call.path for call in room.env.http_requests if "thread-members" in call.path]
    return {int(path.rpartition("/")[2]) for path in paths}


async def test_an_invitation_says_who_could_not_be_added_and_why(room):
    banned, roleless, unseeing, resting, muted = map(room.member, ["Ba", "Ro", "Un", "Re", "Mu"])
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))
    hidden = {unseeing: discord.PermissionOverwrite(view_channel=False)}
    hall = room.channel = room.guild.create_text_channel("hall", overwrites=hidden)
    role = room.role("Players", room.alice, room.bob, room.carol, banned, unseeing, resting, muted)
    await room.admin("lobby")
    await room.admin("ban", player=banned)
    await room.ask(resting, "break", length="1 hour")
    await room.press((muted, "bj:pings:0"))
    await room.allow(roles=[role])

    invited = [room.bob, banned, roleless, unseeing, room.manager]
    said = await new_table(room.alice, panel(hall), who="Private", invited=invited)
    assert "Your table is open" in said and f"{banned.mention}, who is banned" in said
    assert f"{roleless.mention}, because Blackjack here is only for: {role.mention}" in said
    assert f"{unseeing.mention}, who can't see" in said
    (room.channel,) = hall.threads
    more = (await room.click(room.alice, "More")).response

    async def invite(*guests):
        form = await room.alice.click(more, label="Invite")
        return private(await room.alice.submit_modal(form, {"invited": list(guests)}))

    said = await invite(room.carol, muted, resting, robot)
    assert said.startswith(f"{room.carol.mention}, {muted.mention} can now play")
    assert f"{muted.mention} has pings off" in said and "bots don't play" in said
    assert f"{resting.mention}, who can't play at the moment" in said
    assert "can now play" not in await invite(banned)
    assert "is not in this server" in await invite(room.env.create_user("Stranger"))
    assert added(room) == {each.id for each in (room.alice, room.bob, room.carol, room.manager)}


async def test_start_in_a_private_thread_is_unlisted_and_the_bots_own_is_archived_again(room):
    await room.admin("lobby")
    hall = room.channel
    await new_table(room.alice, panel(hall), who="Private")
    (room.channel,) = hall.threads
    await room.ask(room.alice, "end")
    await room.wait(6)
    await room.env.bot.http.edit_channel(room.channel.id, archived=False)
    await room.start()
    await room.wait(6)
    assert "No public table" in text_of(panel(hall)) and not room.is_archived(room.channel)
    await room.ask(room.alice, "end")
    await room.wait(6)
    assert room.is_archived(room.channel)


async def test_a_members_own_thread_is_listed_if_it_is_public_and_is_left_open(room):
    await room.admin("lobby")
    hall = room.channel
    made = room.env.backend.create_thread(hall.id, "chat", room.alice.id)
    await room.env.settle()
    (room.channel,) = hall.threads
    await room.start()
    await room.wait(6)
    assert f"<#{made.id}>" in text_of(panel(hall))
    await room.ask(room.alice, "end")
    await room.wait(6)
    assert not [call for call in room.env.http_requests if "archived" in (call.json or {})]


async def test_a_forgotten_host_can_end_the_tables_that_still_count_as_theirs(room):
    await room.admin("lobby")
    hall = room.channel
    for _ in range(2):
        await new_table(room.alice, panel(hall))
    await room.forget(room.alice)
    assert "`/blackjack end` closes one" in await new_table(room.alice, panel(hall))
    room.channel = hall.threads[0]
    assert "Only the person" in await room.ask(room.bob, "end")
    await room.ask(room.alice, "end")
    assert "Your table is open" in await new_table(room.alice, panel(hall))


async def test_playing_again_in_a_thread_does_not_count_as_opening_one(room):
    await room.admin("lobby")
    hall = room.channel
    await new_table(room.alice, panel(hall))
    (room.channel,) = hall.threads
    await room.ask(room.alice, "end")
    for _ in range(3):
        await room.wait(6)
        await room.env.bot.http.edit_channel(room.channel.id, archived=False)
        await room.click(room.bob, "Play again")
        await room.ask(room.bob, "end")
    assert "Your table is open" in await new_table(room.bob, panel(hall))
