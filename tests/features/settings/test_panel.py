"""The panel: what it shows, and that nothing on it changes more than it says."""

import random
import re

import discord
import pytest

from bot.casino.setting import Mentions, Number, OneOf
from bot.casino.settings import SETTINGS
from bot.features.settings.words import TITLES
from bot.ids import parse
from tests.support.panel import Panel, controls, menus, send
from tests.support.rigging import sql
from tests.support.room import lit, parts, private

GAME, CHIPS, WHO, PACE, COMPETITIONS = map(str, TITLES.values())
RAW = re.compile(r"[a-z]_[a-z]|soft17|None|True|False|(?<![\d#&@])\d{15,}")


def stored(room):
    return [text for (text,) in sql(room.database, "SELECT settings FROM servers") if text != "{}"]


async def staff(room):
    await room.allow(staff_role=[room.role("Staff", room.bob)])
    (command,) = [c for c in await room.env.bot.tree.fetch_commands() if "admin" in c.name]
    room.guild.set_command_permissions(command, {room.bob: True})
    return room.bob


async def test_a_choice_is_marked_as_binding_even_at_its_default_and_can_be_given_back(
    room, no_edge
):
    new = await room.admin("settings")
    await room.admin("settings", rules="Vegas", decks=6, money=500)
    await room.admin("settings", rules="Classic", decks=5, money=1000)
    panel = await Panel.open(room)
    assert "🔒 Decks in the shoe: **5**" in panel.text and "🔒" not in new
    assert "🔒 Rules: **Classic** · your choice" in await panel.tap(GAME)
    assert "🔒 Dealer on a soft 17: **Stay** · default" in panel.text
    assert "👥 Pace: **In turn** · default" in panel.text
    assert "👥 Decks in the shoe: **5** · default" in await panel.give_back("Decks in the shoe")
    await panel.give_back("Rules")
    assert "👥 Rules: **Classic at tables, Vegas for solo hands**" in await panel.tap("Save")
    await panel.tap("Settings", CHIPS)
    await panel.set("Opening bankroll", "")
    assert await panel.tap("Settings") == new


async def test_a_change_of_rules_gives_its_edge_first_and_cancel_changes_nothing(room, monkeypatch):
    def quick_part(rules, upcard):  # the real sums are slow, and are checked with the rules form
        return -0.0001 * rules.decks if rules.blackjacks else -0.005

    monkeypatch.setattr("bot.coach.edge_part", quick_part)
    panel = await Panel.open(room, GAME)
    asked = await panel.set("Decks in the shoe", 6)
    assert asked.startswith("**Save this change?**") and "\n**House edge: 5%**" in asked
    assert "Solo hands have Vegas rules. **House edge: 0.6%**" in asked
    assert "Decks in the shoe: **5**" in await panel.tap("Cancel")
    assert stored(room) == []


@pytest.mark.on_both_databases
async def test_the_tables_that_would_close_are_named_before_they_do(room):
    await room.start()
    panel = await Panel.open(room, CHIPS)
    assert f"close after their round: {room.channel.mention}" in await panel.set(
        "Largest bet", "1k"
    )
    assert "Bet…" in room.buttons
    save = lit(panel.message)["Save"]
    assert "Manage Server" in private(*await room.press((room.alice, save)))
    assert "🔒 Largest bet: **1,000** · your choice" in await panel.tap("Save")
    assert "settings no longer allow it" in room.text
    await room.admin("settings", max_bet=0)
    assert "no longer open" in private(*await room.press((room.manager, save)))
    assert stored(room) == []


async def test_a_question_outlasts_a_restart_but_not_the_evening(room):
    await room.admin("settings", daily=5, hints=False)
    first, second = [await Panel.open(room, "Back to all defaults") for _ in range(2)]
    assert first.text.endswith("Daily chips · Offer the Hint button")
    await room.restart()
    assert "Everything is at its default" in await first.tap("Save")
    await room.wait(3 * 3_600)
    assert sql(room.database, "SELECT id FROM settings_drafts") == []
    assert "no longer open" in await second.tap("Save")


async def test_a_stale_page_never_undoes_another_managers_change(room):
    await room.admin("settings", daily=5)
    editing, giving = [await Panel.open(room, CHIPS) for _ in range(2)]
    resetting, asked = await Panel.open(room), await Panel.open(room, "Back to all defaults")
    form, other = await editing.form("Daily chips"), await editing.form("Smallest bet")
    await room.admin("settings", daily=7)
    await send(room.manager, form)
    await giving.give_back("Daily chips")
    await resetting.tap("Back to all defaults")
    await asked.tap("Save")
    for panel in (editing, giving, resetting, asked):
        assert "changed since you opened it" in panel.text and "Daily chips: **7**" in panel.text
    await send(room.manager, other, min_bet=2)
    assert stored(room) == ['{"min_bet": 200, "daily": 700}']


async def test_a_contradiction_or_a_bad_number_is_refused_with_its_cause(room):
    assert "(500) would be more than" in await room.admin("rewards", daily=500, daily_cap=100)
    panel = await Panel.open(room, CHIPS)
    assert "(200) would be more than" in await panel.set("Largest daily on a streak", 100)
    assert "above its cap" in await panel.set("Opening bankroll", 20_000)
    for typed in ("0", "-5", "1.5", "lots", "9" * 30):
        assert "whole number from 1 to 1,000,000,000" in await panel.set("Smallest bet", typed)
    assert stored(room) == []


async def test_permission_is_checked_at_every_tap(room):
    bob = await staff(room)
    await room.admin("settings", daily=5)
    theirs, bosses = await Panel.open(room, WHO, member=bob), await Panel.open(room, WHO)
    offered = [each.label for each in menus(theirs.message)["Change a setting"].options]
    assert offered == ["Solo hands that others can watch"]
    form = await bosses.form("Staff role")
    forged = room.send(bob, {"custom_id": form.modal["custom_id"], "components": []}, kind=5)
    await room.env.settle()
    assert "needs the **Manage Server** permission" in private(forged)
    await theirs.tap("Settings", "Back to all defaults", "Save")
    assert "Staff role" in theirs.text and "Daily chips" not in theirs.text
    await theirs.tap(CHIPS)
    form = await theirs.form("Daily chips")
    await bosses.give_back("Staff role")
    assert "staff role" in private(await send(bob, form, daily=9))
    assert stored(room) == []


async def test_it_names_what_the_bot_lacks_for_what_is_turned_on(room):
    assert "I lack" not in await room.admin("settings")
    denied = discord.PermissionOverwrite(
        attach_files=False, embed_links=False, create_private_threads=False
    )
    bare = room.guild.create_text_channel("bare", overwrites={room.guild.default_role: denied})
    await room.allow(channels=[bare, room.channel])
    said = await room.admin("settings")
    lacking = "**Attach Files**, **Embed Links**, **Create Private Threads**"
    assert f"In {bare.mention} I lack: {lacking}." in said
    assert "open Edit Channel" in said
    assert "I lack: **Create Private Threads**." in await room.admin("settings", pictures=False)

    champion = room.role("Champion")
    await room.admin("rewards", champion_role=champion)
    await room.allow(roles=[champion])
    assert "can't pass on the champion's role. I never hand" in await room.admin("settings")


async def test_a_manager_who_ranks_bankrolls_is_told_what_counts(room):
    assert "counts dailies" in await room.admin("rewards", season_ranks="Bankroll")
    panel = await Panel.open(room, COMPETITIONS)
    assert "opening bankrolls too" in panel.text
    assert "counts dailies" not in await panel.set("What a season ranks", "Net winnings")


async def test_only_a_command_moves_the_seasons_announcement(room):
    first, other = room.channel, room.guild.create_text_channel("other")
    await room.admin("rewards", season="Monthly")
    room.channel = other
    panel = await Panel.open(room, COMPETITIONS)
    assert f"announced in {first.mention}" in await panel.set("When a season ends", "Monthly")
    assert f"announced in {other.mention}" in await room.admin("rewards", season="Monthly")
    assert f"announced in {other.mention}" in await room.admin("log")


async def test_every_button_leads_on_for_a_manager_and_is_refused_to_a_member(
    room, no_edge, proper_names
):
    await room.admin("settings", rules="Classic", max_bet=500, hints=False, timezone="Asia/Tokyo")
    await room.admin("rewards", season="Monthly", daily_cap=0)
    await room.admin("settings", pings=False, repost=False, idle_minutes=1, turn_seconds=5)
    await staff(room)
    await room.start()
    (before,), tried = stored(room), set()
    waiting = [{"custom_id": "bj:set-up", "component_type": 2}]
    while waiting:
        data = waiting.pop(0)
        if (key := (data["custom_id"], *data.get("values", ()))) in tried:
            continue
        tried.add(key)
        sql(room.database, "UPDATE servers SET settings = :before", before=before)
        refused = room.send(room.alice, data)
        await room.env.settle()
        assert "Manage Server" in private(refused), key
        shown = room.send(room.manager, data)
        await room.env.settle()
        action = parse(data["custom_id"])[0]
        if not action.startswith("set"):  # another feature's page, which must lead back
            assert {"Settings", "Cancel"} & lit(shown.response).keys(), key
            assert not RAW.search(private(shown)), key
            continue
        if shown.modal:
            assert not RAW.search(
                " ".join(re.findall(r"'label': ('.*?'|\".*?\")", str(shown.modal)))
            )
            if all("default_values" not in each for each in controls(shown).values()):
                assert "Nothing changed" in private(await send(room.manager, shown)), key
            continue
        page, buttons = shown.response, lit(shown.response)
        assert {"Settings", "Cancel", GAME} & buttons.keys(), key
        assert "don't know" not in page.content and "went wrong" not in page.content
        labels = [option.label for menu in menus(page).values() for option in menu.options]
        assert not RAW.search("\n".join([page.content, *buttons, *labels])), page.content
        buttons.pop("Home", None)
        waiting += [{"custom_id": each, "component_type": 2} for each in buttons.values()]
        for menu in parts(page, discord.ui.Select):
            for option in menu.options[: 1 if "city" in menu.custom_id else None]:
                picked = {
                    "custom_id": menu.custom_id,
                    "component_type": 3,
                    "values": [option.value],
                }
                waiting.append(picked)
    elsewhere = "lobby-page", "events-page", "moderation-page", "log:0:1", "imports-page"
    assert {(f"bj:{each}",) for each in (*elsewhere, "ask-to-end-season")} <= tried
    assert sum(key[0] == "bj:settings-pick" for key in tried) == len(SETTINGS)


async def change_at_random(room, panel, whim, setting):
    label = str(setting.label)
    match setting.kind:
        case OneOf(picks):
            await panel.set(label, str(whim.choice(picks).label))
        case Number(least, most):
            await panel.set(label, whim.randint(least, min(most, 2_000)))
        case Mentions(of_roles=True):
            await panel.set(label, [room.role(f"Role {whim.random()}")])
        case Mentions():
            await panel.set(label, [room.guild.create_text_channel(f"c{whim.randrange(999)}")])
        case _:
            await room.admin("settings", timezone=whim.choice(["Asia/Tokyo", "Pacific/Niue"]))


async def behaviour(room, member):
    """What a manager and a newcomer find, less the time."""
    panel = await Panel.open(room)
    seen = [panel.text]
    for title in TITLES.values():
        seen.append(await panel.tap(str(title)))
        await panel.tap("Settings")
    seen.append(private(*await room.press((member, "bj:solo-help"))))
    room.channel, usual = room.guild.create_text_channel(member.name.lower()), room.channel
    await room.slash(member, "start", rules="European", decks=2, soft17="Hit", money=9_000)
    seen += [await room.more(member), list(room.buttons), await room.ask(member, "daily")]
    await room.slash(member, "end")
    room.channel = usual
    return seen, sql(room.database, "SELECT ends_ms FROM seasons WHERE ends_ms > 0")


@pytest.mark.parametrize("seed", range(2))
async def test_any_changes_that_are_given_back_leave_a_server_as_new(
    room, no_edge, proper_names, seed
):
    whim = random.Random(seed)
    await room.start()
    new, panel = await behaviour(room, room.bob), await Panel.open(room)

    async def on_page_of(setting, step):
        await panel.tap(str(TITLES[setting.page]))
        await step()
        await panel.tap(*(["Save"] if "Save" in lit(panel.message) else []), "Settings")

    async def give_back(setting):
        menu = menus(panel.message).get("Give one back to its default")
        if menu and str(setting.label) in (each.label for each in menu.options):
            await panel.give_back(str(setting.label))

    every = list(SETTINGS.values())
    series = [*every[seed::2], *whim.choices(every, k=6)]
    whim.shuffle(series)
    for each in series:
        await on_page_of(each, lambda each=each: change_at_random(room, panel, whim, each))
    assert stored(room)[0].count(":") > 8
    for _ in range(3):  # one may have to wait for another, as a cap for what it caps
        whim.shuffle(series)
        for each in series:
            if f'"{each.key}"' in "".join(stored(room)):
                await on_page_of(each, lambda each=each: give_back(each))
    assert stored(room) == []
    assert await behaviour(room, room.carol) == new
