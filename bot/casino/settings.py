"""What a server's managers have chosen. Each setting is declared here, once."""

# ruff: noqa: RUF009 (`declare` returns a field)

from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from bot.casino import markup
from bot.casino.requests import Request
from bot.casino.setting import (
    OFF,
    SWITCH,
    Binds,
    Kind,
    Mentions,
    Number,
    OneOf,
    Page,
    Pick,
    Setting,
    Zone,
    chips,
    minutes,
    seconds,
)
from bot.store import servers, users
from bot.store.transaction import Transaction
from game import CHIP, VEGAS, Rules, stored
from game.house_rules import HOUSE_RULES, HouseRule, varied
from game.rules import MAX_DECKS, PRESETS, name_of
from game.words import Phrase, phrase

T = TypeVar("T")
LONGEST_COUNTDOWN_S, LONGEST_IDLE_S = 300, 86_400

# Each in its own words, by Discord's name for its locale.
LANGUAGES = {
    "en-US": "English",
    "de": "Deutsch",
    "es-ES": "Español",
    "fr": "Français",
    "pl": "Polski",
    "pt-BR": "Português (Brasil)",
    "tr": "Türkçe",
    "ru": "Русский",
    "ja": "日本語",
}
_SETTINGS, _REWARDS = ("settings",), ("rewards",)


def declare(default: T, page: Page, label: Phrase, kind: Kind, **details: Any) -> T:
    """Make a field of `Settings` a setting. The details are those of `Setting`."""
    metadata = {Setting: Setting(page, label, kind, default=default, **details)}
    if isinstance(default, list):
        return field(default_factory=lambda: copy(default), metadata=metadata)
    return field(default=default, metadata=metadata)


@dataclass(frozen=True, slots=True)
class Settings:
    """A field's name is its stored key, and its default never changes."""

    rules: str = declare(
        "Classic",
        Page.GAME,
        phrase("Rules"),
        OneOf(tuple(Pick(name, name_of(each)) for name, each in PRESETS.items())),
        help=phrase("The rules of new tables and solo hands"),
        commands=_SETTINGS,
        binds=Binds.ONCE_CHOSEN,
        default_words=phrase("Classic at tables, Vegas for solo hands"),
    )
    decks: int = declare(
        5,
        Page.GAME,
        phrase("Decks in the shoe"),
        Number(1, MAX_DECKS),
        commands=_SETTINGS,
        binds=Binds.ONCE_CHOSEN,
    )
    fresh_shoe: bool = declare(
        False,
        Page.GAME,
        phrase("Shuffle every round"),
        SWITCH,
        help=phrase("Shuffle before every round at every table, so that nobody can count cards"),
        commands=_SETTINGS,
        binds=Binds.WHILE_ON,
    )
    enforce: bool = declare(
        True,
        Page.GAME,
        phrase("Your choices bind members"),
        SWITCH,
        help=phrase("Make what you have set binding on members"),
        commands=_SETTINGS,
    )

    min_bet: int = declare(
        CHIP,
        Page.CHIPS,
        phrase("Smallest bet"),
        chips(),
        commands=_SETTINGS,
        binds=Binds.ONCE_CHANGED,
    )
    max_bet: int = declare(
        0,
        Page.CHIPS,
        phrase("Largest bet"),
        chips(zero=phrase("no limit")),
        help=phrase("Largest bet, or 0 for no limit"),
        commands=_SETTINGS,
        binds=Binds.ONCE_CHANGED,
    )
    money: int = declare(
        1_000 * CHIP,
        Page.CHIPS,
        phrase("Opening bankroll"),
        chips(),
        commands=_SETTINGS,
        binds=Binds.ONCE_CHOSEN,
    )
    money_cap: int = declare(
        10_000 * CHIP,
        Page.CHIPS,
        phrase("Largest opening bankroll"),
        chips(),
        help=phrase("The largest opening bankroll that a member may set"),
        commands=_SETTINGS,
        binds=Binds.WHILE_ON,
    )
    daily: int = declare(
        200 * CHIP,
        Page.CHIPS,
        phrase("Daily chips"),
        chips(zero=OFF),
        help=phrase("Amount from /blackjack daily, or 0 for none"),
        commands=_SETTINGS + _REWARDS,
    )
    daily_cap: int | None = declare(
        None,
        Page.CHIPS,
        phrase("Largest daily on a streak"),
        chips(zero=OFF),
        help=phrase("The most that a streak of days makes it, or 0 for no streaks"),
        commands=_REWARDS,
        default_words=phrase("twice the daily chips"),
    )
    badges: bool = declare(True, Page.CHIPS, phrase("Badges"), SWITCH)
    shop: bool = declare(True, Page.CHIPS, phrase("Shop"), SWITCH)

    channels: list[int] = declare(
        [],
        Page.ACCESS,
        phrase("Channels for play"),
        Mentions(markup.channels, 15, phrase("everywhere")),
        help=phrase("With their threads. Leave it empty for everywhere."),
        managers_only=True,
    )
    roles: list[int] = declare(
        [],
        Page.ACCESS,
        phrase("Roles that may play"),
        Mentions(markup.roles, 15, phrase("everyone")),
        help=phrase("Leave it empty for everyone. Managers and staff can always play."),
        managers_only=True,
    )
    staff_role: int = declare(
        0,
        Page.ACCESS,
        phrase("Staff role"),
        Mentions(markup.roles, 1, OFF),
        help=phrase("It may do all that a manager can, but choose channels and roles."),
        managers_only=True,
    )
    log_channel: int = declare(
        0,
        Page.ACCESS,
        phrase("Log channel"),
        Mentions(markup.channels, 1, OFF),
        help=phrase("All that managers and staff do is posted there, with its reason."),
        managers_only=True,
    )
    public_solo: bool = declare(
        True, Page.ACCESS, phrase("Solo hands that others can watch"), SWITCH
    )

    timezone: str = declare(
        "UTC",
        Page.PACE,
        phrase("Time zone"),
        Zone(),
        help=phrase("The time zone that days, streaks and monthly seasons follow"),
        commands=_SETTINGS,
    )
    language: str = declare(
        "",
        Page.PACE,
        phrase("Language"),
        OneOf(
            (
                Pick("", phrase("That of whoever opens it"), "auto"),
                *(Pick(code, name, code) for code, name in LANGUAGES.items()),
            )
        ),
        help=phrase("The language of new tables, lobbies and events"),
        commands=_SETTINGS,
    )
    bet_s: int = declare(
        20,
        Page.PACE,
        phrase("Time from the first bet to the deal"),
        seconds(5, LONGEST_COUNTDOWN_S),
        commands=_SETTINGS,
        option="bet_seconds",
    )
    turn_s: int = declare(
        30,
        Page.PACE,
        phrase("Time for each move"),
        seconds(5, LONGEST_COUNTDOWN_S),
        commands=_SETTINGS,
        option="turn_seconds",
    )
    idle_s: int = declare(
        600,
        Page.PACE,
        phrase("Time before an idle table closes"),
        minutes(1, LONGEST_IDLE_S // 60),
        commands=_SETTINGS,
        option="idle_minutes",
    )
    hints: bool = declare(
        True, Page.PACE, phrase("Offer the Hint button"), SWITCH, commands=_SETTINGS
    )
    pictures: bool = declare(True, Page.PACE, phrase("Draw the table"), SWITCH, commands=_SETTINGS)
    pings: bool = declare(
        True,
        Page.PACE,
        phrase("Pings"),
        SWITCH,
        help=phrase("Ping a player whom others are waiting for"),
        commands=_SETTINGS,
    )
    repost: bool = declare(
        True,
        Page.PACE,
        phrase("Keep the table in view"),
        SWITCH,
        help=phrase("Bring a table down when chat has buried it"),
        commands=_SETTINGS,
    )

    monthly: bool = declare(
        False,
        Page.COMPETITIONS,
        phrase("When a season ends"),
        OneOf((Pick(False, phrase("By hand")), Pick(True, phrase("Monthly")))),
        help=phrase("When a season ends; a monthly one is announced in this channel"),
        commands=_REWARDS,
        option="season",
    )
    season_measure: str = declare(
        "net",
        Page.COMPETITIONS,
        phrase("What a season ranks"),
        OneOf(
            (
                Pick("net", phrase("Net winnings")),
                Pick(
                    "worth",
                    phrase("Bankroll"),
                    note=phrase(
                        "A season that ranks bankrolls counts dailies, gifts, prizes and opening "
                        "bankrolls too, so the best player may not win it."
                    ),
                ),
            )
        ),
        help=phrase("What seasons rank. One that has been played in keeps what it began with."),
        commands=_REWARDS,
        option="season_ranks",
    )
    season_rounds: int = declare(
        20,
        Page.COMPETITIONS,
        phrase("Rounds needed for a place"),
        Number(1, 10_000),
        help=phrase("The rounds that someone must play to be placed in a season"),
        commands=_REWARDS,
    )
    champion_role: int = declare(
        0,
        Page.COMPETITIONS,
        phrase("Champion's role"),
        Mentions(markup.roles, 1, OFF),
        help=phrase("A role with no permissions for the season's winner, or @everyone for none"),
        commands=_REWARDS,
        managers_only=True,
    )
    challenge: bool = declare(True, Page.COMPETITIONS, phrase("Daily challenge"), SWITCH)
    duels: bool = declare(True, Page.COMPETITIONS, phrase("Duels"), SWITCH)

    season_channel: int = 0  # where `monthly` was chosen, and so where a season's end is announced
    house_rules: dict[str, Any] = field(default_factory=dict)  # those chosen, by field of `Rules`
    chosen: dict[str, Any] = field(default_factory=dict)  # all that is stored

    @staticmethod
    def of(choices: dict[str, Any]) -> "Settings":
        """Read the flat form in which choices are stored. None stands for a default."""
        chosen = {key: value for key, value in choices.items() if value is not None}
        plain = dict(chosen)
        house = {rule.field: plain.pop(rule.field) for rule in HOUSE_RULES if rule.field in plain}
        return stored.read(plain | {"house_rules": house, "chosen": chosen}, Settings)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def best_daily(self) -> int:
        cap = 2 * self.daily if self.daily_cap is None else self.daily_cap
        return self.daily and max(cap, self.daily)

    def unlimited_rules(self) -> Rules:
        return replace(varied(PRESETS[self.rules], self.house_rules), decks=self.decks)

    def table_rules(self) -> Rules:
        return replace(
            self.unlimited_rules(),
            min_bet=self.min_bet,
            max_bet=self.max_bet or None,
            shuffle_every_round=self.fresh_shoe,
        )

    def value(self, key: str) -> Any:
        """Return any setting. A house rule that these rules lack is given as Vegas has it."""
        if key not in _HOUSE_RULES:
            return getattr(self, key)
        rules = PRESETS[self.rules] if self.applies(key) else VEGAS
        return self.house_rules.get(key, getattr(rules, key))

    def applies(self, key: str) -> bool:
        return key not in _HOUSE_RULES or _HOUSE_RULES[key].applies(PRESETS[self.rules])

    def is_chosen(self, key: str) -> bool:
        """Say whether a setting is a manager's choice, which makes a difference."""
        setting = SETTINGS[key]
        matters = setting.binds is Binds.ONCE_CHOSEN or self.value(key) != setting.default
        return key in self.chosen and matters

    def binds(self, key: str) -> bool:
        """Say whether a member who opens a table is held to this setting."""
        if SETTINGS[key].binds is Binds.WHILE_ON:
            return bool(self.value(key))
        # A chosen preset binds its house rules too, or they would undo it. Pace alters no odds.
        with_preset = key in _HOUSE_RULES and key != "together" and "rules" in self.chosen
        return self.enforce and bool(SETTINGS[key].binds) and (self.is_chosen(key) or with_preset)


_HOUSE_RULES = {rule.field: rule for rule in HOUSE_RULES}
_SHORTER = {"hit_soft_17": phrase("Dealer on a soft 17"), "together": phrase("Pace")}


def _of_house_rule(rule: HouseRule) -> Setting:
    return Setting(
        Page.GAME,
        _SHORTER.get(rule.field, rule.description),
        OneOf(tuple(Pick(choice.value, choice.label) for choice in rule.choices)),
        help=rule.description if rule.field in _SHORTER else None,
        commands=() if rule.in_form else _SETTINGS,
        option=rule.option,
        binds=Binds.ONCE_CHOSEN,
        key=rule.field,
    )


def _gather() -> dict[str, Setting]:
    """List the settings in the order in which they are shown: house rules follow the rules."""
    rules, *others = (
        replace(setting, key=each.name, option=setting.option or each.name)
        for each in fields(Settings)
        if (setting := each.metadata.get(Setting))
    )
    return {each.key: each for each in (rules, *map(_of_house_rule, HOUSE_RULES), *others)}


SETTINGS = _gather()


@dataclass(frozen=True, slots=True)
class Options:
    """What a table fixes when it opens, besides its rules."""

    money: int
    bet_s: int
    turn_s: int
    idle_s: int
    hints: bool
    pictures: bool


def of_server(tx: Transaction, guild_id: int) -> Settings:
    return Settings.of(servers.settings(tx, guild_id))


def public_locale(tx: Transaction, request: Request) -> str:
    """The language of something that this request posts for everyone."""
    return of_server(tx, request.place.guild_id).language or request.locale


def wants_pings(tx: Transaction, request: Request) -> bool | None:
    """Say whether this user does, or None where the server has turned them off for everyone."""
    offered = of_server(tx, request.place.guild_id).pings
    return not users.is_muted(tx, request.user_id) if offered else None


def who_wants_pings(tx: Transaction, guild_id: int, user_ids: list[int]) -> list[int]:
    """Keep those whom a message may notify: both they and their server allow it."""
    offered = of_server(tx, guild_id).pings
    return [user_id for user_id in user_ids if offered and not users.is_muted(tx, user_id)]
