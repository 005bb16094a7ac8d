"""A server's defaults, and the table that they and `/blackjack start` describe together."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.casino.requests import RefusedError, Request
from bot.store import servers
from bot.store.database import Transaction
from game import CHIP, Rules, stored
from game.house_rules import HOUSE_RULES, varied
from game.money import MAX_OPENING
from game.rules import PRESETS
from game.words import Chips, phrase

LONGEST_COUNTDOWN_S, LONGEST_IDLE_S = 300, 86_400


@dataclass(frozen=True, slots=True)
class Settings:
    rules: str = "Classic"
    house_rules: dict[str, Any] = field(default_factory=dict)  # by field of `Rules`
    min_bet: int = CHIP
    max_bet: int = 0  # no limit
    money: int = 1_000 * CHIP
    money_cap: int = 10_000 * CHIP
    daily: int = 200 * CHIP
    bet_s: int = 20
    turn_s: int = 30
    idle_s: int = 600
    hints: bool = True
    pictures: bool = True
    pings: bool = True
    repost: bool = True

    def table_rules(self) -> Rules:
        return replace(
            varied(PRESETS[self.rules], self.house_rules),
            min_bet=self.min_bet,
            max_bet=self.max_bet or None,
        )


@dataclass(frozen=True, slots=True)
class Options:
    """What a table fixes when it opens, besides its rules."""

    money: int
    bet_s: int
    turn_s: int
    idle_s: int
    hints: bool
    pictures: bool


@dataclass(frozen=True, slots=True)
class StartOptions:
    """What the starter asked for."""

    overrides: dict[str, Any]  # of the server's settings
    decks: int = 5
    seats: int = 7
    container: str = "Array"
    shuffle_every_round: bool = False
    tournament: bool = False
    rounds: int | None = None


def _read(chosen: dict[str, Any]) -> Settings:
    """Settings are stored flat, and only those that a manager chose."""
    plain = dict(chosen)
    house_rules = {rule.field: plain.pop(rule.field) for rule in HOUSE_RULES if rule.field in plain}
    return stored.read(plain | {"house_rules": house_rules}, Settings)


def of_server(tx: Transaction, guild_id: int) -> Settings:
    return _read(servers.settings(tx, guild_id))


def change(tx: Transaction, request: Request, changes: dict[str, Any]) -> Settings:
    changed: dict[str, Any] = servers.settings(tx, request.place.guild_id, lock=True) | changes
    settings = _read(changed)
    settings.table_rules()  # refuses limits that cross
    if settings.money > settings.money_cap:
        raise RefusedError(
            phrase(
                "The opening bankroll ({money}) is above its cap ({cap}). Raise `money_cap` too.",
                money=Chips(settings.money),
                cap=Chips(settings.money_cap),
            )
        )
    servers.save_settings(tx, request.place.guild_id, changed)
    return settings


def plan_table(tx: Transaction, request: Request, asked: StartOptions) -> tuple[Rules, Options]:
    settings = _read(servers.settings(tx, request.place.guild_id) | asked.overrides)
    cap = MAX_OPENING if request.manages_server else settings.money_cap
    if settings.money > cap:
        raise RefusedError(
            phrase(
                "`money` can be at most {cap} here. With Manage Server it can be up to {most}.",
                cap=Chips(cap),
                most=Chips(MAX_OPENING),
            )
        )
    if asked.rounds and not asked.tournament:
        raise RefusedError(phrase("`rounds` is the length of a tournament. Add `mode:Tournament`."))
    if asked.tournament and settings.money < settings.min_bet:
        raise RefusedError(phrase("`money` is below the minimum bet, so nobody could play."))
    rules = replace(
        settings.table_rules(),
        decks=asked.decks,
        seats=asked.seats,
        shuffle_every_round=asked.shuffle_every_round,
    )
    return rules, Options(
        money=settings.money,
        bet_s=settings.bet_s,
        turn_s=settings.turn_s,
        idle_s=settings.idle_s,
        hints=settings.hints,
        pictures=settings.pictures,
    )
