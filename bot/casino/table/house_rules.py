"""Change house rules by form: at a table before its first deal, or for a server or a learner.

A form holds a preset and the departures from it. Whatever else there is comes with the preset, so
what the form shows when it is sent is what applies.
"""

from collections.abc import Mapping
from typing import Any

from bot.casino import access, settings
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.casino.table.loaded import LoadedTable
from bot.casino.table.plan import as_settings, check_rules
from game import VEGAS, Rules
from game.house_rules import HOUSE_RULES, HouseRule
from game.rules import PRESETS
from game.words import phrase


def in_the_form(rules: Rules = VEGAS) -> list[HouseRule]:
    """List the house rules that the form offers for these rules: those that they have."""
    offered = (rule for rule in HOUSE_RULES if rule.in_form or rule.field == "hit_soft_17")
    return [rule for rule in offered if rule.applies(rules)]


def departures(rules: Rules) -> dict[str, Any]:
    preset = PRESETS.get(rules.name, VEGAS)
    values = {rule.field: getattr(rules, rule.field) for rule in in_the_form(rules)}
    return {name: value for name, value in values.items() if value != getattr(preset, name)}


def applied(rules: Rules, answers: Mapping[str, Any]) -> Settings:
    asked = {rule.field: answers.get(rule.field) for rule in in_the_form()}
    return Settings.of(as_settings(rules) | asked | {"rules": answers["rules"]})


def check_may_vary(loaded: LoadedTable, request: Request) -> Rules:
    table, game = loaded.table, loaded.game
    if not table.mode.may_be_varied(table):
        raise RefusedError(phrase("House rules can be changed only before a table's first deal."))
    if request.user_id != table.starter_id:
        raise RefusedError(phrase("Only the person who opened this table can change its rules."))
    if any(player.id != request.user_id for player in game.players):
        raise RefusedError(phrase("Someone has already sat down under these rules, so they stay."))
    return game.rules


def vary(loaded: LoadedTable, request: Request, answers: Mapping[str, Any]) -> None:
    """Change a table's rules. Those that its form had no place for start as the server has them."""
    old = check_may_vary(loaded, request)
    server = settings.of_server(loaded.tx, request.place.guild_id)
    unasked = {
        rule.field: server.house_rules[rule.field]
        for rule in in_the_form()
        if rule.field in server.house_rules and not rule.applies(old)
    }
    wanted = applied(old, {**answers, **unasked})
    if not access.is_staff(server, request):
        check_rules(server, wanted)
    loaded.table.change_rules(wanted.table_rules())


def keys_for(server: Settings) -> list[str]:
    """List the settings that a server's form shows."""
    return ["rules", *(rule.field for rule in in_the_form(server.unlimited_rules()))]


def for_server(server: Settings, answers: Mapping[str, Any]) -> dict[str, Any]:
    """Turn a form into changes. A preset that was left as it was does not become a choice."""
    changes = {key: answers.get(key) for key in keys_for(server)}
    if answers["rules"] == server.rules:
        changes["rules"] = server.chosen.get("rules")
    return changes
