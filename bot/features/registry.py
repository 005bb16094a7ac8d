"""Everything that the bot can do. A side feature is a folder here, whose `commands` has it."""

from importlib import import_module
from pkgutil import iter_modules

from bot import features
from bot.interactions import (
    bankroll,
    channels,
    fairness,
    history,
    house_rules,
    opening,
    solo,
    table,
)
from bot.interactions.feature import Feature

_CORE = solo, opening, table, house_rules, bankroll, history, fairness, channels
_FOLDERS = [each.name for each in iter_modules(features.__path__) if each.ispkg]

FEATURES: list[Feature] = [
    module.feature
    for module in (*_CORE, *(import_module(f"bot.features.{name}.commands") for name in _FOLDERS))
]
