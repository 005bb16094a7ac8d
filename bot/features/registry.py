"""Everything that the bot can do. A side feature is its folder, and its line here."""

from importlib import import_module

from bot.interactions import bankroll, channels, history, house_rules, opening, solo, table
from bot.interactions.feature import Feature

_CORE = solo, opening, table, house_rules, bankroll, history, channels
_FOLDERS = [
    "coaching",
    "events",
    "home",
    "imports",
    "leaderboard",
    "lobby",
    "moderation",
    "pings",
    "privacy",
    "profile",
    "seasons",
    "settings",
    "threads",
    "training",
]

FEATURES: list[Feature] = [
    module.feature
    for module in (*_CORE, *(import_module(f"bot.features.{name}.commands") for name in _FOLDERS))
]
