"""The field that each kind of setting has in a form, and how it is read back."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import ChannelType, ui

from bot.casino.requests import RefusedError
from bot.casino.setting import Binds, Mentions, Number, OneOf, Setting
from bot.casino.settings import SETTINGS, Settings
from bot.features.settings import rules, zones
from bot.ids import Action, custom_id
from bot.interactions.feature import require
from bot.render import settings_text
from bot.render.forms import field, form, select
from bot.text.language import Language
from game import CHIP, BetError
from game.amounts import MAX_LENGTH, parse_amount
from game.words import phrase

ACCESS_KEYS = "channels", "roles", "staff_role", "log_channel"
_DEFAULT = "default"
_FOR_POSTING = [ChannelType.text, ChannelType.news]
_FOR_PLAY = [*_FOR_POSTING, ChannelType.category, ChannelType.forum, ChannelType.voice]


def access(say: Language, server: Settings) -> ui.Modal:
    form_id = custom_id(Action.ACCESS, rules.stamp(server, ACCESS_KEYS))
    fields = (_field(say, server, SETTINGS[key]) for key in ACCESS_KEYS)
    return form(say("Who plays, and where"), form_id, *fields)


def of_one(say: Language, form_id: str, server: Settings, setting: Setting) -> ui.Modal:
    return form(say("Change a setting"), form_id, _field(say, server, setting))


def _field(say: Language, server: Settings, setting: Setting) -> ui.Label[ui.Modal]:
    key, kind = setting.key, setting.kind
    usual = settings_text.value(Settings.of(server.chosen | {key: None}), key)
    default = say("Default: {value}", value=usual)
    value, is_chosen = server.value(key), server.is_chosen(key)
    description = say(setting.help) if setting.help else None
    control: ui.Item[Any]
    if isinstance(kind, OneOf):
        labels = {str(n): say.value(each.label) for n, each in enumerate(kind.picks)}
        picked = next((str(n) for n, each in enumerate(kind.picks) if each.value == value), "")
        if setting.binds is Binds.ONCE_CHOSEN:  # so its default differs from choosing the same
            labels, picked = {_DEFAULT: default, **labels}, picked if is_chosen else _DEFAULT
        control = select(key, labels, picked)
    elif isinstance(kind, Mentions):
        control = _picker(key, kind, value)
    else:
        assert isinstance(kind, Number)
        control = ui.TextInput(
            custom_id=key,
            default=str(value // kind.scale) if is_chosen else None,
            placeholder=default,
            required=False,
            max_length=MAX_LENGTH,
        )
        description = description or say(
            "From {least} to {most}. Leave it empty for the default.",
            least=kind.words(kind.least * kind.scale),
            most=kind.words(kind.most * kind.scale),
        )
    return field(say(setting.label), description, control)


def _picker(key: str, kind: Mentions, value: int | list[int]) -> ui.Item[Any]:
    options: dict[str, Any] = {
        "custom_id": key,
        "default_values": [discord.Object(each) for each in kind.ids(value)],
        "min_values": 0,
        "max_values": kind.most,
        "required": False,
    }
    if kind.of_roles:
        return ui.RoleSelect(**options)
    return ui.ChannelSelect(channel_types=_FOR_PLAY if kind.most > 1 else _FOR_POSTING, **options)


def read(filled: Mapping[str, list[str]], keys: Iterable[str]) -> rules.Changes:
    return {key: _value(SETTINGS[key], filled.get(key, [])) for key in keys}


def _value(setting: Setting, sent: list[str]) -> object:
    text = next(iter(sent), "").strip()
    if text in ("", _DEFAULT):
        return None
    match setting.kind:
        case OneOf(picks):
            values = {str(n): each.value for n, each in enumerate(picks)}
            require(text in values)
            return values[text]
        case Mentions(most=most):
            return sorted(map(int, sent)) if most > 1 else int(text)
        case Number() as kind:
            return _number(setting, kind, text)
        case _:
            return zones.named(text)


def _number(setting: Setting, kind: Number, text: str) -> int:
    with suppress(BetError):
        if kind.least <= (number := parse_amount(text) // CHIP) <= kind.most:
            return number * kind.scale
    raise RefusedError(
        phrase(
            "**{setting}** takes a whole number from {least} to {most}.",
            setting=setting.label,
            least=kind.least,
            most=kind.most,
        )
    )
