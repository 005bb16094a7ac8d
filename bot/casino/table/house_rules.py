"""Change house rules by form: at a table before its first deal, or for a server or a learner."""

from collections.abc import Mapping
from typing import Any

from bot.casino import access, settings
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.casino.table.loaded import LoadedTable
from bot.casino.table.plan import as_settings, check_rules
from game import VEGAS, Rules
from game.house_rules import HOUSE_RULES, HouseRule, varied
from game.rules import PRESETS, name_of
from game.words import phrase


def in_the_form() -> list[HouseRule]:
    return [rule for rule in HOUSE_RULES if rule.in_form or rule.field == "hit_soft_17"]


def shown(rules: Rules) -> dict[str, Any]:
    """What the form starts from. A rule that does not apply shows as it would be in Vegas."""
    values = {
        rule.field: getattr(rules if rule.applies(rules) else VEGAS, rule.field)
        for rule in in_the_form()
    }
    return {"rules": rules.name if rules.name in PRESETS else VEGAS.name, **values}


def answered(rules: Rules, answers: Mapping[str, Any]) -> dict[str, Any]:
    """Return a preset and its house rules. A new preset brings its own, but for those changed."""
    before, preset = shown(rules), PRESETS[answers["rules"]]
    changed = {name: value for name, value in answers.items() if value != before[name]}
    if any(rule.field in changed and not rule.applies(preset) for rule in in_the_form()):
        raise RefusedError(
            phrase(
                "{name} rules have no blackjack, double, split or surrender to vary. Choose other "
                "rules at the top of the form.",
                name=name_of(preset),
            )
        )
    kept = {"hit_soft_17": rules.hit_soft_17} if "rules" in changed else before
    result = varied(preset, kept | changed)
    return {"rules": preset.name} | {
        rule.field: getattr(result, rule.field) for rule in in_the_form()
    }


def applied(rules: Rules, answers: Mapping[str, Any]) -> Settings:
    return Settings.of(as_settings(rules) | answered(rules, answers))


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
    old = check_may_vary(loaded, request)
    server, wanted = settings.of_server(loaded.tx, request.place.guild_id), applied(old, answers)
    if not access.is_staff(server, request):
        check_rules(server, wanted)
    loaded.table.change_rules(wanted.table_rules())


def for_server(server: Settings, answers: Mapping[str, Any]) -> dict[str, Any]:
    """None clears a setting. Only departures are kept, or they would outlive their preset."""
    chosen = answered(server.unlimited_rules(), answers)
    preset = PRESETS[chosen["rules"]]
    return {"rules": chosen.pop("rules")} | {
        name: None if value == getattr(preset, name) else value for name, value in chosen.items()
    }
