"""The table that a server's settings and its starter's wishes describe together."""

from dataclasses import dataclass, replace
from typing import Any

from bot.casino import access, settings
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import SETTINGS, Options, Settings
from bot.store import wallets
from bot.store.transaction import Transaction
from game import VEGAS, Rules
from game.house_rules import HOUSE_RULES
from game.money import MAX_OPENING
from game.rules import PRESETS
from game.words import Chips, phrase


@dataclass(frozen=True, slots=True)
class StartOptions:
    """What the starter asked for."""

    overrides: dict[str, Any]  # of the server's settings
    seats: int = 7
    container: str = "Array"
    shuffle_every_round: bool = False
    tournament: bool = False
    rounds: int | None = None


def plan_table(tx: Transaction, request: Request, asked: StartOptions) -> tuple[Rules, Options]:
    server = settings.of_server(tx, request.place.guild_id)
    wanted = Settings.of(server.chosen | asked.overrides)
    if asked.rounds and not asked.tournament:
        raise RefusedError(phrase("`rounds` is the length of a tournament. Add `mode:Tournament`."))
    if not access.is_staff(server, request):
        check_allowed(server, wanted, tournament=asked.tournament)
    rules = replace(
        wanted.table_rules(),
        seats=asked.seats,
        shuffle_every_round=asked.shuffle_every_round or server.fresh_shoe,
    )
    # A starter may begin with less than the server gives, but cannot make anybody else do so.
    money = wanted.money if asked.tournament else max(wanted.money, server.money)
    return rules, options_of(wanted, money)


def vegas_unless_chosen(server: Settings) -> Settings:
    return Settings.of({"rules": VEGAS.name} | server.chosen)


def plan_solo(server: Settings) -> tuple[Rules, Options]:
    rules = replace(vegas_unless_chosen(server).table_rules(), seats=1, together=False)
    day_s = settings.LONGEST_IDLE_S
    return rules, Options(server.money, day_s, day_s, day_s, server.hints, server.pictures)


def options_of(chosen: Settings, money: int) -> Options:
    return Options(money, chosen.bet_s, chosen.turn_s, chosen.idle_s, chosen.hints, chosen.pictures)


def check_affordable(tx: Transaction, scope: int, rules: Rules, opening: int) -> None:
    if rules.min_bet > opening and rules.min_bet > wallets.most_held(tx, scope):
        raise RefusedError(
            phrase(
                "With a minimum bet of {least}, nobody could play. Lower `min_bet`.",
                least=Chips(rules.min_bet),
            )
        )


def as_settings(rules: Rules) -> dict[str, Any]:
    house = {rule.field: getattr(rules, rule.field) for rule in HOUSE_RULES}
    limits = {"decks": rules.decks, "min_bet": rules.min_bet, "max_bet": rules.max_bet or 0}
    return house | limits | ({"rules": rules.name} if rules.name in PRESETS else {})


def check_allowed(server: Settings, wanted: Settings, *, tournament: bool) -> None:
    check_rules(server, wanted)
    if not tournament:
        _check_stakes(server, wanted)


def check_rules(server: Settings, wanted: Settings) -> None:
    keys = "rules", "decks", *(rule.field for rule in HOUSE_RULES)
    _check_unchanged(server, wanted, *filter(wanted.applies, keys))


def _check_unchanged(server: Settings, wanted: Settings, *keys: str) -> None:
    for key in keys:
        if server.binds(key) and wanted.value(key) != server.value(key):
            raise RefusedError(
                phrase(
                    "{setting}: this server has fixed that at **{value}**. Only a manager can "
                    "open a table with anything else.",
                    setting=SETTINGS[key].label,
                    value=SETTINGS[key].kind.words(server.value(key)),
                )
            )


def _check_stakes(server: Settings, wanted: Settings) -> None:
    too_high = server.max_bet and not 0 < wanted.max_bet <= server.max_bet
    if server.enforce and too_high:
        raise RefusedError(
            phrase(
                "This server's largest bet is {most}. `max_bet` can lower it, but not raise it.",
                most=Chips(server.max_bet),
            )
        )
    if server.enforce and wanted.min_bet < server.min_bet:
        raise RefusedError(
            phrase(
                "This server's smallest bet is {least}. `min_bet` can raise it, but not lower it.",
                least=Chips(server.min_bet),
            )
        )
    _check_unchanged(server, wanted, "money")
    if wanted.money > server.money_cap:
        raise RefusedError(
            phrase(
                "`money` can be at most {cap} here. With Manage Server it can be up to {most}.",
                cap=Chips(server.money_cap),
                most=Chips(MAX_OPENING),
            )
        )
