import re

import discord
import pytest

from tests.support.rigging import chores_left
from tests.support.room import private


@pytest.mark.on_both_databases
async def test_a_ban_unseats_and_bars_until_it_ends(room):
    await room.deal("10 9", "10 9", dealer="10 8")
    assert "banned until" in await room.admin("ban", player=room.alice, length="1 hour")
    assert "removed by a manager" in room.line(room.alice)
    await room.all_stay()
    assert room.bankroll(room.alice) == 1100
    for tried in (room.click(room.alice, "100"), room.slash(room.alice, "daily"), room.start()):
        assert "banned you from Blackjack in this server until" in private(await tried)
    await room.wait(3_600)
    assert "Here are" in await room.ask(room.alice, "daily")
    assert "isn't banned" in await room.admin("unban", player=room.alice)


async def test_a_ban_for_good_holds_in_one_server_until_it_is_lifted(room):
    assert "for good" in await room.admin("ban", player=room.bob)
    assert "is banned for good" in await room.admin("log", player=room.bob)
    assert (await room.ask(room.bob, "daily")).endswith("in this server.")
    elsewhere = room.env.create_guild()
    channel, bob = elsewhere.create_text_channel("cards"), elsewhere.add_member(room.bob.user)
    assert "Here are" in private(await bob.slash(channel, "blackjack daily"))
    assert "no longer banned" in await room.admin("unban", player=room.bob)
    assert "Here are" in await room.ask(room.bob, "daily")


async def test_reset_says_what_is_in_play_and_can_reset_net(room):
    await room.admin("set", player=room.alice, amount=51_100)
    await room.deal("10 6", dealer="10 8")
    await room.all_stay()
    room.stack("10 9", dealer="10 8")
    await room.bet(room.alice, "all")
    said = await room.admin("reset", player=room.alice, net=True)
    assert "**1,000** chips" in said and "**51,000** in play" in said
    assert "net 0" in await room.ask(room.alice, "stats")


@pytest.mark.on_both_databases
async def test_the_log_pages_through_who_did_what_and_why(room):
    assert "Nothing has been recorded" in await room.admin("log")
    await room.admin("settings", max_bet=100)
    await room.admin("settings", max_bet=100)
    await room.start()
    await room.click(room.bob, "100")
    await room.admin("remove", player=room.bob)
    await room.admin("give", player=room.bob, amount=5, reason="`@everyone\n# \0**hi**")
    await room.admin("take", player=room.bob, amount=6)
    await room.admin("set", player=room.carol, amount=0)
    await room.admin("reset", player=room.carol)
    await room.admin("reset", player=room.carol, net=True)
    await room.admin("ban", player=room.bob, length="1 day")
    await room.admin("ban", player=room.bob)
    await room.admin("unban", player=room.bob, reason="appeal")
    shown = await room.manager.slash(room.channel, "blackjack-admin log")
    pages = private(shown)
    await room.manager.click(shown.response, label="Next")
    pages = re.sub(r" ?<t:\d+:f>", "", f"{pages}\n{private(shown)}")
    for member in (room.manager, room.bob, room.carol):
        pages = pages.replace(member.mention, member.name)
    assert [line.strip() for line in pages.splitlines()] == [
        "**Log** · page 1",
        "Manager lifted the ban on Bob. `appeal`",
        "Manager banned Bob for good.",
        "Manager banned Bob until.",
        "Manager reset Carol from 1,000 to 1,000, and their net to 0.",
        "Manager reset Carol from 0 to 1,000.",
        "Manager set Carol from 1,000 to 0.",
        "Manager took 6 from Bob, leaving 999.",
        "Manager gave 5 to Bob, making 1,005. `` `@everyone #  **hi** ``",
        "**Log** · page 2",
        "Manager removed Bob from a table.",
        "Manager set Largest bet: **100**",
    ]
    assert len((await room.admin("log", player=room.carol)).splitlines()) == 4
    await room.forget(room.bob)
    assert "lifted the ban on someone since forgotten.\n" in await room.admin("log")


async def test_the_log_channel_gets_each_entry_once_even_across_a_crash(room, monkeypatch):
    channel = room.guild.create_text_channel("log")
    await room.allow(log_channel=[channel])
    with monkeypatch.context() as patch:
        patch.setattr("bot.background.chores.Chores._start", lambda *_: None)
        await room.admin("give", player=room.bob, amount=5)
    await room.restart()
    await room.allow(log_channel=[])
    await room.admin("give", player=room.bob, amount=6)
    posted = channel.history()
    assert [message.content.split(maxsplit=2)[2] for message in posted] == [
        f"set Log channel: **{channel.mention}**",
        f"gave 5 to {room.bob.mention}, making 1,005.",
        "set Log channel: **the default**",
    ]
    assert chores_left(room.database) == []
    sent = [call.json for call in room.env.http_requests if call.path.endswith("/messages")]
    assert all(body["allowed_mentions"] == {"parse": []} for body in sent)


async def test_a_log_channel_that_the_bot_cannot_post_in_is_named(room):
    barred = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = room.guild.create_text_channel("log", overwrites=barred)
    assert "I lack: **Send Messages**" in await room.allow(log_channel=[channel])
    assert (channel.history(), chores_left(room.database)) == ([], [])


async def test_play_can_be_limited_to_channels_and_roles_buttons_included(room):
    await room.deal("10 9", "10 9", dealer="10 8")
    regulars, casino = room.role("Regulars", room.alice), room.guild.create_category("Casino")
    await room.allow(roles=[regulars])
    await room.all_stay()
    assert room.bankroll(room.bob) == 1100
    assert f"only for: {regulars.mention}" in private(await room.click(room.bob, "100"))
    await room.allow(channels=[casino], roles=[regulars])
    assert f"only in: {casino.mention}" in private(await room.click(room.alice, "Play again"))
    room.channel = room.guild.create_text_channel("cards", category=casino)
    await room.start()
    await room.click(room.alice, "100")
    assert "bet 100" in room.line(room.alice)


async def test_staff_can_manage_but_cannot_appoint_or_silence_the_log(room):
    staff = room.role("Staff", room.bob)
    (command,) = [c for c in await room.env.bot.tree.fetch_commands() if "admin" in c.name]
    room.guild.set_command_permissions(command, {room.bob: True})

    async def bob(name, **options):
        return private(await room.bob.slash(room.channel, f"blackjack-admin {name}", **options))

    assert "staff role" in await bob("give", player=room.bob, amount=5)
    assert "everyone has" in await room.allow(staff_role=[room.guild.default_role])
    assert "Integrations" in await room.allow(staff_role=[staff])
    assert "**1,005**" in await bob("give", player=room.bob, amount=5)
    assert await bob("access") == "That needs the **Manage Server** permission."
    forged = room.send(room.bob, {"custom_id": "bj:access", "components": []}, kind=5)
    await room.env.settle()
    assert "Manage Server" in private(forged)
    await room.start()
    assert "Manage Server" in private(*await room.press((room.carol, "bj:log:0:1")))
    assert "closed" in await room.ask(room.bob, "end")


async def test_a_bet_not_yet_dealt_shelters_nothing(room):
    await room.start()
    await room.bet(room.alice, "all")
    assert "**1,000** was in play" in await room.admin("set", player=room.alice, amount=0)
    await room.slash(room.alice, "leave")
    assert room.bankroll(room.alice) == 0
