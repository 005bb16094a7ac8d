"""Forms. Each is stopped before it is sent, and its answer is routed by custom id alone."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ChannelType, SelectOption, ui

from bot.casino.settings import Settings
from bot.casino.table.betting import MAX_LUCKY_WORD
from bot.render.ids import Action, custom_id
from bot.text.language import Language
from game import CHIP, Rules, explain
from game.amounts import MAX_LENGTH
from game.house_rules import HOUSE_RULES
from game.rules import PRESETS, name_of
from game.words import Chips

_MOST_LISTED = 15


def form(title: str, form_id: str, *labels: ui.Label[ui.Modal]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=form_id)
    for label in labels:
        modal.add_item(label)
    modal.stop()
    return modal


def field(text: str, description: str | None, control: ui.Item[Any]) -> ui.Label[ui.Modal]:
    return ui.Label(text=text, description=description, component=control)


def bet(say: Language, form_id: str, money: int, rules: Rules, usual: int = 0) -> ui.Modal:
    return form(
        say("Place your bet"),
        form_id,
        field(
            say("Amount"),
            say(
                "You have {money}; {limits}.", money=Chips(money), limits=explain.bet_limits(rules)
            ),
            ui.TextInput(
                custom_id="amount",
                default=str(usual // CHIP) if usual else None,
                placeholder=say("100, 1k, half or all"),
                max_length=MAX_LENGTH,
            ),
        ),
        field(
            say("Lucky word"),
            say("Optional. Your latest goes into the next shuffle you bet on, and its proof."),
            ui.TextInput(custom_id="lucky_word", required=False, max_length=MAX_LUCKY_WORD),
        ),
    )


def _picker(name: str, chosen: list[int], most: int) -> dict[str, Any]:
    defaults = [discord.Object(each) for each in chosen if each]
    limits = {"min_values": 0, "max_values": most, "required": False}
    return {"custom_id": name, "default_values": defaults, **limits}


def access(say: Language, now: Settings) -> ui.Modal:
    text = [ChannelType.text, ChannelType.news]
    places = [*text, ChannelType.category, ChannelType.forum, ChannelType.voice]
    return form(
        say("Who plays, and where"),
        custom_id(Action.ACCESS),
        field(
            say("Channels for play"),
            say("With their threads. Leave it empty for everywhere."),
            ui.ChannelSelect(
                channel_types=places, **_picker("channels", now.channels, _MOST_LISTED)
            ),
        ),
        field(
            say("Roles that may play"),
            say("Leave it empty for everyone."),
            ui.RoleSelect(**_picker("roles", now.roles, _MOST_LISTED)),
        ),
        field(
            say("Staff role"),
            say("It may do all that a manager can, but change this form or the champion's role."),
            ui.RoleSelect(**_picker("staff_role", [now.staff_role], 1)),
        ),
        field(
            say("Log channel"),
            say("All that managers and staff do is posted there, with its reason."),
            ui.ChannelSelect(channel_types=text, **_picker("log_channel", [now.log_channel], 1)),
        ),
    )


def select(name: str, labels: Mapping[str, str], chosen: str) -> ui.Select[ui.Modal]:
    options = [
        SelectOption(label=text, value=key, default=key == chosen) for key, text in labels.items()
    ]
    return ui.Select(custom_id=name, options=options)


def _invited(say: Language, description: str | None, *, required: bool) -> ui.Label[ui.Modal]:
    control = ui.UserSelect[ui.Modal](
        custom_id="invited", min_values=int(required), max_values=6, required=required
    )
    return field(say("Invite"), description, control)


def new_table(say: Language, server: Settings) -> ui.Modal:
    fixed = server.chosen if server.enforce else {}
    presets = [PRESETS[fixed["rules"]]] if "rules" in fixed else PRESETS.values()
    (pace,) = (rule for rule in HOUSE_RULES if rule.field == "together")
    usual = pace.in_force(server.unlimited_rules())
    paces = [usual] if pace.field in fixed else pace.choices
    return form(
        say("New table"),
        custom_id(Action.OPEN_TABLE),
        field(
            say("Rules"),
            None,
            select(
                "rules", {each.name: say.value(name_of(each)) for each in presets}, server.rules
            ),
        ),
        field(
            say("Pace"),
            None,
            select("pace", {each.label.text: say(each.label) for each in paces}, usual.label.text),
        ),
        field(
            say("Who can play"),
            None,
            select(
                "who", {"Public": say("Anyone"), "Private": say("Only those I invite")}, "Public"
            ),
        ),
        _invited(say, say("For a private table. More invites others later."), required=False),
    )


def invite(say: Language, table_id: int) -> ui.Modal:
    who = _invited(say, None, required=True)
    return form(say("Invite"), custom_id(Action.INVITE, table_id), who)
