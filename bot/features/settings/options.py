"""The slash options of the settings, made from their declarations."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, locale_str

from bot.casino.setting import SWITCH, Mentions, Number, OneOf, Pick, Setting, Zone
from bot.casino.settings import SETTINGS
from bot.features.settings import zones
from bot.features.settings.rules import Changes
from bot.interactions.feature import H
from bot.text.language import language_for

_MOST_SUGGESTED = 25


def of_command(name: str) -> Callable[[H], H]:
    """Give a handler, as its `**options`, one for each setting that names this command."""

    def add(handler: H) -> H:
        offered = [each for each in SETTINGS.values() if name in each.commands]
        call, _ = inspect.signature(handler).parameters.values()
        parameters = [
            inspect.Parameter(
                each.option, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_type(each)
            )
            for each in offered
        ]
        handler.__signature__ = inspect.Signature([call, *parameters])  # type: ignore[attr-defined]
        described = {each.option: (each.help or each.label).text for each in offered}
        choices = {
            each.option: list(map(_choice, each.kind.picks))
            for each in offered
            if isinstance(each.kind, OneOf) and each.kind is not SWITCH
        }
        suggested = {each.option: _suggest for each in offered if isinstance(each.kind, Zone)}
        app_commands.describe(**described)(handler)
        app_commands.choices(**choices)(handler)
        return app_commands.autocomplete(**suggested)(handler)

    return add


def _type(setting: Setting) -> Any:
    match setting.kind:
        case Number(least, most):
            return Range[int, least, most]
        case Mentions(of_roles=of_roles):
            return discord.Role if of_roles else discord.TextChannel
        case kind:
            return bool if kind is SWITCH else str


def _choice(pick: Pick) -> Choice[str]:
    if isinstance(pick.label, str):
        return Choice(name=locale_str(pick.label, as_it_is=True), value=pick.typed)
    return Choice(name=pick.label.text, value=pick.typed or pick.label.text)


async def _suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    names = zones.matching(language_for(interaction.locale.value), typed)[:_MOST_SUGGESTED]
    return [
        Choice(name=locale_str(name.replace("_", " "), as_it_is=True), value=name) for name in names
    ]


def read(options: Mapping[str, Any]) -> Changes:
    """Turn the options that were given into changes."""
    given = (each for each in SETTINGS.values() if options.get(each.option) is not None)
    return {each.key: _value(each, options[each.option]) for each in given}


def _value(setting: Setting, given: Any) -> object:
    match setting.kind:
        case Number(scale=scale):
            return given * scale
        case Mentions():
            return given.id
        case Zone():
            return zones.named(given)
        case OneOf(picks):
            return next((each.value for each in picks if _choice(each).value == given), given)
