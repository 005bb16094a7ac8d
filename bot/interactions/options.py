"""Slash command options that both command groups take."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.text.commands import listed
from game import CHIP
from game.house_rules import HOUSE_RULES
from game.rules import PRESETS

Callback = TypeVar("Callback", bound=Callable[..., Any])
Amount = Range[int, 1, 1_000_000_000]
AmountOrNone = Range[int, 0, 1_000_000_000]

_HOUR_MS = 3_600_000
LENGTHS_MS = {
    listed("1 hour"): _HOUR_MS,
    listed("1 day"): 24 * _HOUR_MS,
    listed("1 week"): 168 * _HOUR_MS,
    listed("30 days"): 720 * _HOUR_MS,
    listed("1 year"): 8760 * _HOUR_MS,
}
AS_OPTIONS = [rule for rule in HOUSE_RULES if not rule.in_form]


def one_of(*names: str) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in names]


def with_rules(callback: Callback) -> Callback:
    """Offer the presets as `rules`, then an option for each house rule, as `**house_rules`."""
    signature = inspect.signature(callback)
    *named, _ = signature.parameters.values()
    place = list(signature.parameters).index("rules")
    named[place + 1 : place + 1] = [named[place].replace(name=rule.option) for rule in AS_OPTIONS]
    callback.__signature__ = signature.replace(parameters=named)  # type: ignore[attr-defined]
    app_commands.describe(**{rule.option: rule.description.text for rule in AS_OPTIONS})(callback)
    return app_commands.choices(
        rules=one_of(*PRESETS),
        **{rule.option: one_of(*(c.label.text for c in rule.choices)) for rule in AS_OPTIONS},
    )(callback)


def settings_from(
    house_rules: dict[str, str | None], amounts: dict[str, int | None], **plain: object
) -> dict[str, Any]:
    """Turn the options that were given into settings."""
    given = plain | {name: chips and chips * CHIP for name, chips in amounts.items()}
    for rule in AS_OPTIONS:
        if label := house_rules.get(rule.option):
            given[rule.field] = rule.named(label).value
    return {name: value for name, value in given.items() if value is not None}
