"""Extreme numbers and odd text, sent to every command, option and form, each get an answer.

The commands come from the bot's tree, and the forms from the buttons that their answers lead to,
so a new one joins by itself. The `room` fixture fails on a traceback, or on books that are out.
"""

import re
from copy import copy
from random import Random

import discord
import pytest
from discord import AppCommandOptionType as Option

from benchmarks.chaos.limits import too_large
from tests.support.discord_world import walk
from tests.support.rigging import sql

pytestmark = pytest.mark.on_both_databases
LARGEST = 2**53 - 1  # that Discord lets a number be
NUMERIC = ["9" * 30, "9" * 19, "1e999", "nan", "-1", "0", "0.001", "９９", "²", "9" * 26 + "k"]
NUMERIC += ["1000%", "9" * 19 + "-" + "9" * 10, "0-0", "99:99", "9999-99-99", "1,,2"]
ODD = ["\0", "a\0b", " ", "\u202e", "{x} %s {0}", "@everyone <@1>", "```", "'; --", "../..", "\n"]
ODD += ["9" * 6_000, "👨‍👩‍👧" * 1_000, "_*" * 3_000, "e" + "\u0301" * 6_000]
SMALL_FILE = b"user_id,balance\n158598123456789123,5"


class Visit:
    """A new manager in a new server, so that nothing tried before stands in the way."""

    def __init__(self, room, whim):
        self.room, self.whim, self.guild = room, whim, room.env.create_guild()
        rights = discord.Permissions(manage_guild=True)
        self.role = self.guild.create_role("Boss", permissions=rights)
        self.start_afresh()
        in_text = """INSERT INTO servers VALUES (:id, '{"pictures": false}')"""  # which is quicker
        sql(room.database, in_text, id=self.guild.id)

    def start_afresh(self):
        """Leave behind any table or solo hand, which would be the answer whatever is typed."""
        self.member = self.guild.add_member(self.room.env.create_user("Odd"), roles=[self.role])
        self.channel = self.guild.create_text_channel("odd")

    def extremes(self, option):
        """The odd values that Discord would let through, or else an ordinary one."""
        if choices := option.get("choices"):
            return [self.whim.choice(choices)["value"]]
        kind = Option(option.get("type", 3))
        if kind in (Option.integer, Option.number):
            least, most = option.get("min_value", -LARGEST), option.get("max_value", LARGEST)
            return sorted({least, most, min(max(0, least), most)})
        if kind is Option.string:
            texts = (each[: option.get("max_length", 6_000)] for each in NUMERIC + ODD)
            return [each for each in texts if len(each) >= option.get("min_length", 1)]
        if kind is Option.attachment:
            cells = self.whim.sample(NUMERIC + ODD, 4)
            return [("a.csv", SMALL_FILE + f"\n{each},{each}".encode()) for each in cells]
        others = {Option.user: self.member, Option.role: self.role, Option.channel: self.channel}
        return [others.get(kind, self.whim.random() < 0.5)]

    async def command(self, name, options):
        result = await self.member.slash(self.channel, name, **options)
        return check(result, f"{name} {options}")

    def ordinary(self, control):
        """What a form's field holds if it is left alone, or else the least that it needs."""
        if control["type"] == 4:
            return control.get("value") or ("10" if control.get("required", True) else "")
        if options := control.get("options"):
            chosen = [each["value"] for each in options if each.get("default")]
            return chosen or [options[0]["value"]]
        picked = {5: self.member, 6: self.role, 7: self.member, 8: self.channel}
        return [picked[control["type"]]] if control.get("min_values", 1) else []


def shown(result):
    return [each for each in (result.response, *result.followups) if each]


def check(result, what):
    what = ascii(what)[:300]
    assert result.modal or shown(result), f"{what} had no answer"
    for message in shown(result):
        assert "went wrong" not in message.content, what
        body = {"content": message.content, "components": message.components}
        assert list(too_large(body)) == [], what
    return result


def commands(room):
    for group in room.env.bot.tree.get_commands():
        for command in group.to_dict(room.env.bot.tree)["options"]:
            yield f"{group.name} {command['name']}", command.get("options", [])


def needed(visit, options):
    usual = {Option.string.value: "10", Option.integer.value: 10}
    return {
        each["name"]: visit.extremes(each)[0]
        if "choices" in each or each["type"] not in usual
        else usual[each["type"]]
        for each in options
        if each.get("required")
    }


async def test_every_option_of_every_command(room, interpreter):
    whim, tried = Random(1), set()
    for name, options in commands(room):
        visit = Visit(room, whim)
        for option in options:
            for value in visit.extremes(option):
                visit.start_afresh()
                await visit.command(name, needed(visit, options) | {option["name"]: value})
                tried.add(f"{name} {option['name']}")
                if option.get("autocomplete"):
                    found = await visit.member.autocomplete(
                        visit.channel, name, option["name"], str(value)[:100]
                    )
                    assert len(found) <= 25
        for _ in range(3 if len(options) > 1 else 0):
            some = (each for each in options if each.get("required") or whim.random() < 0.5)
            await visit.command(name, {e["name"]: whim.choice(visit.extremes(e)) for e in some})
        for later in ("play", "start", "daily") if options and "admin" in name else ():
            await visit.command(f"blackjack {later}", {})
    assert {"blackjack play bet", "blackjack start money", "blackjack-admin ban reason"} <= tried
    interpreter.escaped.clear()  # answers quote what was typed


async def forms_behind(visit, result, seen):
    """Follow each kind of button and menu once, and yield a way to open each form."""
    for message in shown(result):
        for part in list(walk(message.components)):
            custom_id = part.get("custom_id", "")
            kind = re.sub(r":\d{4,}", "", custom_id)
            if part["type"] not in (2, 3) or part.get("disabled") or part.get("style") == 4:
                continue  # a red button cannot be undone
            for value in [each["value"] for each in part.get("options", ())][:12] or [None]:
                if custom_id and (kind, value) not in seen and len(seen) < 400:
                    seen.add((kind, value))
                    opened = await press(visit, message, custom_id, value)
                    if opened.modal:
                        yield opened
                    else:
                        async for form in forms_behind(visit, opened, seen):
                            yield form


async def press(visit, message, custom_id, value):
    room = visit.room
    room.guild, room.channel = visit.guild, visit.channel
    data = {"custom_id": custom_id, "component_type": 2}
    data |= {"component_type": 3, "values": [value]} if value else {}
    stored = room.env.backend.get_message(visit.channel.id, message.id)
    result = room.send(visit.member, data, message=stored)
    await room.env.settle()
    return result


async def fill_in(visit, form):
    """Send a form with each odd text in each of its fields, or as it stands if it has none."""
    controls = [part["component"] for part in form.modal["components"] if "component" in part]
    usual = {each["custom_id"]: visit.ordinary(each) for each in controls}
    changes = [
        {each["custom_id"]: text}
        for each in controls
        if each["type"] == 4
        for text in visit.extremes({"max_length": 4_000} | each | {"type": 3})
    ]
    for change in changes or [{}]:
        fields = [
            {"type": 4, "custom_id": name, "value": value}
            if isinstance(value, str)
            else {"type": 3, "custom_id": name, "values": [str(getattr(v, "id", v)) for v in value]}
            for name, value in (usual | change).items()
        ]
        labels = [{"type": 18, "component": field} for field in fields]
        data = {"custom_id": form.modal["custom_id"], "components": labels}
        sender = visit if re.search(r":\d{4,}", data["custom_id"]) else copy(visit)
        if sender is not visit:  # it belongs to no table
            sender.start_afresh()
        visit.room.guild, visit.room.channel = sender.guild, sender.channel
        result = visit.room.send(sender.member, data, kind=5)
        await visit.room.env.settle()
        assert result.acknowledged
        if shown(result):  # a bet is answered by the table's own message
            check(result, f"{form.modal['custom_id']} {change}")


async def test_every_field_of_every_form(room, interpreter):
    whim, seen, filled = Random(2), set(), set()

    async def fill_in_once(visit, form):
        if (kind := re.sub(r":\d{4,}", "", form.modal["custom_id"])) not in filled:
            filled.add(kind)
            await fill_in(visit, form)

    for name, options in commands(room):
        visit = Visit(room, whim)
        result = await visit.command(name, needed(visit, options))
        if result.modal:
            await fill_in_once(visit, result)
        async for form in forms_behind(visit, result, seen):
            await fill_in_once(visit, form)
    assert {"bet", "solo-bet", "access", "vary-server"} <= {each.split(":")[1] for each in filled}
    interpreter.escaped.clear()  # answers quote what was typed
