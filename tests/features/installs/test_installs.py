"""A server adds the bot, or removes it."""

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from bot.features.installs import commands
from bot.store.retention import DAY_MS
from bot.store.schema import metadata
from bot.text.language import language_for
from tests.support.events import Event
from tests.support.rigging import sql
from tests.support.room import lit, private, text_of

RIGHTS = ["send_messages", "view_channel", "send_messages"]
HOUR_S = 3_700  # by when the next pruning has run


async def add(room, guild):
    """Send the event of a new server, which simcord's own marks as the end of an outage."""
    payload = serializers.guild_create_payload(room.env.backend, room.env.backend.guilds[guild.id])
    del payload["unavailable"]
    room.env.backend.emit("GUILD_CREATE", payload)
    await room.env.settle()


async def remove(room, **more):
    await room.env.settle()
    room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id), **more})
    await room.env.settle()


def unheard_of(room, *names, **settings):
    """Make a server and its channels, without the bot being told."""
    backend = room.env.backend
    listening, backend.subscribers[:] = list(backend.subscribers), []
    guild = room.env.create_guild(**settings)
    channels = [guild.create_text_channel(name) for name in names]
    backend.subscribers[:] = listening
    return guild, *channels


async def days_pass(room, days):
    """Skip ahead with the bot stopped, which is quicker, and let it run for a while."""
    await room.env.bot.finish()
    await room.env.advance_time(days * 86_400)
    guilds, is_removed = room.env.backend.guilds, not room.env.bot.get_guild(room.guild.id)
    left_out = {room.guild.id: guilds.pop(room.guild.id)} if is_removed else {}
    await room.restart()
    guilds |= left_out
    await room.wait(60)


def holding(room):
    """The tables that name this server."""
    rows = {name: sql(room.database, f"SELECT * FROM {name}") for name in metadata.tables}
    return {name for name in rows if str(room.guild.id) in repr(rows[name])}


async def test_a_new_server_is_greeted_once_in_its_system_channel(room):
    guild, first, system = unheard_of(room, "rules", "general")
    room.env.backend.guilds[guild.id].system_channel_id = system.id
    await add(room, guild)
    (greeting,) = system.history()
    assert "Blackjack is here" in text_of(greeting) and not greeting.mentions
    assert [*lit(greeting).values()] == ["bj:solo", "bj:table-here", "bj:help", "bj:set-up"]
    room.env.backend.messages[system.id].clear()  # so that no nonce can hide a second post
    await add(room, guild)
    await room.restart()
    room.guild = guild
    await remove(room)
    await add(room, guild)
    assert (first.history(), system.history()) == ([], [])


async def test_each_button_of_the_greeting_leads_on_and_leaves_it_standing(room):
    await room.env.settle()
    sql(room.database, "DELETE FROM installs")
    await add(room, room.guild)
    greeting, said = room.table, room.text
    assert (await room.alice.click(greeting, label="Play solo")).acknowledged
    assert "21" in private(await room.alice.click(greeting, label="How to play"))
    assert "Manage Server" in private(await room.alice.click(greeting, label="Set up"))
    assert lit((await room.manager.click(greeting, label="Set up")).response)
    await room.bob.click(greeting, label="Open a table")
    assert "Place a bet" in room.text
    assert text_of(room.channel.history()[0]) == said


@pytest.mark.parametrize("closed", [1, 2, 3])
async def test_it_goes_to_the_first_channel_where_the_bot_may_speak_or_nowhere(room, closed):
    guild, *channels = unheard_of(room, "rules", "news", "general")
    backend = room.env.backend
    backend.guilds[guild.id].system_channel_id = channels[0].id
    for channel, right in zip(channels[:closed], RIGHTS, strict=False):
        denial = Overwrite(guild.id, 0, 0, discord.Permissions(**{right: True}).value)
        backend.channels[channel.id].overwrites.append(denial)
    await add(room, guild)
    assert [len(each.history()) for each in channels] == [int(n == closed) for n in range(3)]


async def test_the_greeting_is_in_the_servers_language(room, monkeypatch):
    asked = []
    monkeypatch.setattr(commands, "language_for", lambda x: asked.append(x) or language_for(x))
    guild, channel = unheard_of(room, "general", preferred_locale="pl")
    await add(room, guild)
    assert asked == ["pl"] and channel.history()


async def test_a_server_that_played_under_an_earlier_release_is_not_greeted(room):
    await room.ask(room.alice, "daily")
    sql(room.database, "DELETE FROM installs")
    await add(room, room.guild)
    assert room.channel.history() == []


@pytest.mark.on_both_databases
async def test_a_server_goes_thirty_days_after_it_removes_the_bot_and_no_other_does(room):
    other = room.env.create_guild()
    elsewhere = other.create_text_channel("other")
    await other.add_member(room.env.create_user("Dan")).slash(elsewhere, "blackjack daily")
    await room.admin("rewards", season="Monthly")
    await room.admin("ban", player=room.carol)
    await room.admin("lobby")
    await room.slash(room.bob, "play", bet="10")
    await room.deal("10 9", "10 6", dealer="10 8")
    await remove(room)
    assert sql(room.database, "SELECT * FROM chores WHERE kind = 'season'") == []
    await days_pass(room, 29)
    assert {"wallets", "ledger", "servers", "bans", "log", "plays"} <= holding(room)
    await days_pass(room, 1)
    assert holding(room) == set()
    assert sql(room.database, "SELECT scope FROM wallets") == [(other.id,)]


async def test_adding_the_bot_again_keeps_everything_and_seasons_go_on(room):
    await room.admin("rewards", season="Monthly")
    await room.ask(room.alice, "daily")
    await remove(room)
    await days_pass(room, 29)
    assert sql(room.database, "SELECT number FROM seasons") == [(1,)]
    await add(room, room.guild)
    await days_pass(room, 31)
    assert room.bankroll(room.alice) is not None
    assert sql(room.database, "SELECT max(number) FROM seasons") > [(1,)]


async def test_a_removal_while_the_bot_was_down_counts_from_its_return(room):
    await room.ask(room.alice, "daily")
    await room.env.bot.finish()
    unlisted = room.env.backend.guilds.pop(room.guild.id)
    await room.restart()
    room.env.backend.guilds[room.guild.id] = unlisted
    await days_pass(room, 29)
    assert room.bankroll(room.alice) == 1_200
    await days_pass(room, 1)
    assert holding(room) == set()


async def test_a_server_that_added_the_bot_again_while_it_was_down_is_kept(room):
    await room.ask(room.alice, "daily")
    await remove(room)
    sql(room.database, "UPDATE installs SET removed_ms = removed_ms - :ms", ms=40 * DAY_MS)
    await room.restart()
    await room.wait(HOUR_S)
    assert room.bankroll(room.alice) == 1_200
    assert sql(room.database, "SELECT removed_ms FROM installs") == [(None,)]


async def test_an_outage_is_no_removal(room):
    await room.ask(room.alice, "daily")
    await remove(room, unavailable=True)
    room.env.bot.dispatch("shard_ready", 0)
    await room.env.settle()
    assert sql(room.database, "SELECT removed_ms FROM installs") == [(None,)]


async def test_another_bots_token_starts_no_clock(room):
    await room.ask(room.alice, "daily")
    sql(room.database, "UPDATE installs SET application_id = 7")
    await remove(room)  # this bot, and not the one that the server plays with
    await days_pass(room, 31)
    assert room.bankroll(room.alice) == 1_200


async def test_a_server_that_plays_on_without_the_bot_user_is_kept(room):
    await room.ask(room.alice, "daily")
    await remove(room)
    await room.wait(2 * HOUR_S)
    await room.slash(room.alice, "play", bet="10")
    await days_pass(room, 29.95)
    assert room.bankroll(room.alice) is not None


async def test_an_event_that_starts_after_a_removal_does_not_keep_the_server(room):
    await Event(room).open(2, starts_in=1_440)
    await remove(room)
    await days_pass(room, 1)
    await room.wait(HOUR_S)
    assert sql(room.database, "SELECT count(*) FROM tables") == [(1,)]  # which nobody opened
    await days_pass(room, 29)
    assert holding(room) == set()
