"""What a server's managers have chosen."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from zoneinfo import ZoneInfo

from bot.casino.markup import channels, roles
from bot.casino.requests import Request
from bot.store import servers, users
from bot.store.transaction import Transaction
from game import CHIP, Rules, stored
from game.house_rules import HOUSE_RULES, Choice, HouseRule, varied
from game.rules import PRESETS, name_of
from game.words import Chips, phrase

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


@dataclass(frozen=True, slots=True)
class Settings:
    rules: str = "Classic"
    house_rules: dict[str, Any] = field(default_factory=dict)  # by field of `Rules`
    decks: int = 5
    min_bet: int = CHIP
    max_bet: int = 0  # no limit
    money: int = 1_000 * CHIP
    money_cap: int = 10_000 * CHIP
    enforce: bool = True
    daily: int = 200 * CHIP
    daily_cap: int | None = None  # twice `daily` unless it is chosen
    bet_s: int = 20
    turn_s: int = 30
    idle_s: int = 600
    hints: bool = True
    pictures: bool = True
    pings: bool = True
    repost: bool = True
    language: str = ""  # or else each starter's own
    channels: list[int] = field(default_factory=list)  # for play; none means all
    roles: list[int] = field(default_factory=list)  # likewise
    staff_role: int = 0
    log_channel: int = 0
    monthly: bool = False
    season_channel: int = 0  # where a monthly season's end is announced
    champion_role: int = 0
    timezone: str = "UTC"  # which days and months follow
    season_measure: str = "net"  # or "worth"
    season_rounds: int = 20  # that a place in a season needs
    fresh_shoe: bool = False  # whether every table must shuffle every round
    public_solo: bool = True
    challenge: bool = True
    duels: bool = True
    badges: bool = True
    shop: bool = True
    chosen: dict[str, Any] = field(default_factory=dict)  # all that is stored

    @staticmethod
    def of(chosen: dict[str, Any]) -> "Settings":
        """Settings are stored flat, and only those that a manager chose."""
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
        return replace(self.unlimited_rules(), min_bet=self.min_bet, max_bet=self.max_bet or None)

    def _house_choices(self) -> Iterator[tuple[HouseRule, Choice]]:
        """Those in force, and any that was chosen for other presets than the server's own."""
        rules = self.unlimited_rules()
        for rule in HOUSE_RULES:
            if rule.applies(rules):
                yield rule, rule.in_force(rules)
            elif rule.field in self.house_rules:
                value = self.house_rules[rule.field]
                yield from ((rule, each) for each in rule.choices if each.value == value)

    def in_words(self) -> dict[str, tuple[str, object]]:
        """The name that a manager knows each setting by, and its value."""
        rules, on, off = self.unlimited_rules(), phrase("on"), phrase("off")
        switches = "enforce", "hints", "pictures", "pings", "repost"
        named_alike = {
            "rules": name_of(rules),
            "decks": self.decks,
            "min_bet": Chips(self.min_bet),
            "max_bet": Chips(self.max_bet) if self.max_bet else phrase("no limit"),
            "money": Chips(self.money),
            "money_cap": Chips(self.money_cap),
            "daily": Chips(self.daily) if self.daily else off,
            "daily_cap": off if self.daily_cap == 0 else Chips(self.daily_cap or self.best_daily),
            "language": f"`{self.language}`" if self.language else phrase("The starter's"),
            "channels": channels(self.channels) or phrase("everywhere"),
            "roles": roles(self.roles) or phrase("everyone"),
            "champion_role": roles([self.champion_role]) or off,
            "staff_role": roles([self.staff_role]) or off,
            "log_channel": channels([self.log_channel]) or off,
            **{name: on if getattr(self, name) else off for name in switches},
        }
        return {
            **{name: (name, value) for name, value in named_alike.items()},
            **{rule.field: (rule.option, choice.label) for rule, choice in self._house_choices()},
            "monthly": (
                "season",
                phrase("monthly, announced in {channel}", channel=channels([self.season_channel]))
                if self.monthly
                else phrase("By hand"),
            ),
            "bet_s": ("bet_seconds", self.bet_s),
            "turn_s": ("turn_seconds", self.turn_s),
            "idle_s": ("idle_minutes", self.idle_s // 60),
        }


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
