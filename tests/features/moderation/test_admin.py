import re
from pathlib import Path

import discord
import pytest

from tests.support.rigging import sql
from tests.support.room import parts, private


@pytest.mark.on_both_databases
async def test_new_tables_take_the_servers_defaults(room):
    assert "Classic rules" in await room.admin("settings")
    await room.admin("settings", rules="Vegas", soft17="Hit", min_bet=20, max_bet=200, money=400)
    shown = await room.admin(
        "settings",
        money_cap=500,
        daily=7,
        bet_seconds=15,
        turn_seconds=18,
        hints=False,
        pictures=False,
    )
    assert "Daily chips: **7**" in shown and "bets 20 to 200" in await room.admin("settings")
    await room.admin("settings", enforce=False)
    assert "at most 500" in await room.ask(room.alice, "start", money=501)
    await room.start()
    assert "dealer hits soft 17 · bets 20 to 200" in await room.more(room.bob)
    assert parts(room.table, discord.ui.MediaGallery) == []
    room.stack("10 9", dealer="10 8")
    await room.click(room.alice, "20")
    await room.wait(15)
    assert "Hint" not in room.buttons
    forged = room.buttons["Hit"].replace("hit", "hint")
    assert "turned off" in private(*await room.press((room.alice, forged)))
    await room.wait(18)
    assert "**427**" in await room.ask(room.alice, "daily")


async def test_settings_that_contradict_are_refused(room):
    assert "above its cap" in await room.admin("settings", money=20_000)
    assert "above the maximum" in await room.admin("settings", min_bet=10, max_bet=5)
    await room.admin("settings", daily=0)
    assert "bankroll is 1,000." in await room.admin("settings")
    assert "turned off" in await room.ask(room.alice, "daily")


@pytest.mark.on_both_databases
async def test_the_ledger_records_who_gave_took_or_reset(room):
    assert "**1,500**" in await room.admin("give", player=room.bob, amount=500)
    assert "can't take" in await room.admin("take", player=room.bob, amount=1501)
    assert "**300**" in await room.admin("take", player=room.bob, amount=1200)
    assert "**1,000**" in await room.admin("reset", player=room.bob)
    query = "SELECT kind, to_wallet FROM ledger WHERE actor_id = :who ORDER BY id"
    entries = sql(room.database, query, who=room.manager.id)
    assert entries == [("give", 50_000), ("take", -120_000), ("reset", 70_000)]


async def test_bots_and_absent_players_are_refused(room):
    robot = room.guild.add_member(room.env.create_user("robot", bot=True))
    assert "Bots" in await room.admin("give", player=robot, amount=1)
    assert "no table" in await room.admin("remove", player=room.bob)
    await room.start()
    assert "no seat" in await room.admin("remove", player=room.bob)


@pytest.mark.parametrize("name", ["settings", "give", "take", "reset", "remove"])
async def test_manage_server_is_needed_even_where_the_command_is_shown(room, name):
    assert f"blackjack-admin {name}" not in room.bob.available_commands(room.channel)
    (command,) = [
        c for c in await room.env.bot.tree.fetch_commands() if c.name == "blackjack-admin"
    ]
    room.guild.set_command_permissions(command, {room.bob: True})
    options = {} if name == "settings" else {"player": room.bob}
    options |= {"amount": 5} if name in ("give", "take") else {}
    refusal = private(await room.bob.slash(room.channel, f"blackjack-admin {name}", **options))
    assert "Manage Server" in refusal


async def test_the_docs_list_every_command_and_option(room):
    docs = (Path(__file__).parents[3] / "docs/commands.md").read_text(encoding="utf-8")
    commands = [c for c in room.env.bot.tree.walk_commands() if c.parent]
    assert set(re.findall(r"^\| `/([a-z -]+[a-z])", docs, re.M)) == {
        c.qualified_name for c in commands
    }
    for option in (option for command in commands for option in command.parameters):
        assert f"`{option.name}`" in docs
