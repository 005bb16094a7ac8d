"""An event as it is stored, and how one comes to be."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from bot.casino import access
from bot.casino.place import Place
from bot.casino.requests import Request
from bot.casino.settings import Options, Settings
from bot.casino.table import thread
from bot.casino.table.guest import Notice
from bot.casino.table.plan import options_of, vegas_unless_chosen
from bot.store import chores, panels
from bot.store.panels import Panel
from bot.store.transaction import Transaction
from game import CHIP, Rules, stored
from game.rules import MAX_SEATS

MOST_ENTRANTS = MAX_SEATS * MAX_SEATS
MOST_PRIZE = 1_000_000_000 * CHIP


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    HEATS = "heats"
    FINAL = "final"
    OVER = "over"
    CANCELLED = "cancelled"
    TOO_FEW = "too few"
    NO_THREADS = "no threads"
    UNREADABLE = "unreadable"  # one of its tables
    LAPSED = "lapsed"
    MISSED = "missed"  # a weekly one, while the bot was down
    OUTSIDE = "outside"  # the channels for play


@dataclass(frozen=True, slots=True)
class Score:
    user_id: int  # 0 once they are forgotten, so that nobody else moves up
    chips: int
    out: bool = False
    why_out: Notice | None = None  # unknown in a result that release 1.1.0 stored
    out_in_round: int | None = None


@dataclass(slots=True)
class EventTable:
    """A heat or the final, as its event remembers it."""

    table_id: int
    user_ids: list[int]
    result: list[Score] | None = None  # once it has closed: those who played, best first

    @property
    def contenders(self) -> list[int]:
        """Its winner, and then those next in line. Whoever gave up their seat is not among them."""
        if not self.result or self.result[0].out:
            return []
        return [s.user_id for s in self.result if not s.out or s.why_out is Notice.BROKE]


@dataclass(slots=True)
class Event:
    rules: Rules
    options: Options
    rounds: int
    prize: int
    due_ms: int  # when it starts, or if it is started by hand, when it lapses
    timed: bool
    stage: Stage = Stage.SIGN_UP
    entrants: dict[int, tuple[str, str]] = field(default_factory=dict)  # names, in sign-up order
    heats: list[EventTable] = field(default_factory=list)
    final: EventTable | None = None
    podium: list[Score] = field(default_factory=list)
    champion: int | None = None  # 0 once they have asked to be forgotten
    unranked: list[int] = field(default_factory=list)  # who lost a place on the podium by that
    series_id: int = 0
    checks_members: bool = False  # tables that release 1.1.0 seated end on what is already known
    podium_due_ms: int = 0  # since when its podium has been waiting to be posted

    @property
    def is_over(self) -> bool:
        return self.stage not in (Stage.SIGN_UP, Stage.HEATS, Stage.FINAL)

    @property
    def tables(self) -> list[EventTable]:
        return [*self.heats, self.final] if self.final else self.heats

    def forget(self, user_id: int) -> None:
        def unnamed(scores: list[Score]) -> list[Score]:
            return [replace(s, user_id=0) if s.user_id == user_id else s for s in scores]

        self.entrants.pop(user_id, None)
        self.unranked = [each for each in self.unranked if each != user_id]
        self.podium = unnamed(self.podium)
        self.champion = 0 if self.champion == user_id else self.champion
        for event_table in self.tables:
            event_table.user_ids = [each for each in event_table.user_ids if each != user_id]
            event_table.result = event_table.result and unnamed(event_table.result)


FORMAT = stored.Format(Event)


@dataclass(frozen=True, slots=True)
class Terms:
    """What a manager chose. The rest comes from the server's settings as sign-ups open."""

    wishes: dict[str, Any]
    rounds: int
    prize: int

    def event(self, server: Settings, *, due_ms: int, timed: bool) -> Event:
        chosen = Settings.of(vegas_unless_chosen(server).chosen | self.wishes)
        rules = replace(
            chosen.unlimited_rules(), together=True, shuffle_every_round=server.fresh_shoe
        )
        options = options_of(chosen, chosen.money)
        return Event(rules, options, self.rounds, self.prize, due_ms, timed)


def check_may_host(tx: Transaction, request: Request) -> None:
    access.check_may_hold_a_panel(tx, request)
    thread.check_rights(request, private=False)


def post(
    tx: Transaction, event: Event, event_id: int, guild_id: int, channel_id: int, locale: str
) -> Panel | None:
    """Store it and have its message posted, unless the channel has an event already."""
    kind, state = chores.Kind.EVENT.value, FORMAT.to_text(event)
    if not panels.create(tx, panel := Panel(event_id, kind, guild_id, channel_id, locale, state)):
        return None
    chores.ask(tx, panel.chore)
    return panel


def link_to(panel: Panel) -> str:
    return Place(panel.guild_id, panel.channel_id).link(panel.message_id)


@contextmanager
def changing(tx: Transaction, panel: Panel, now_ms: int) -> Iterator[Event]:
    """Change a locked event, and have its chore follow that up."""
    event = FORMAT.from_text(panel.state)
    yield event
    if (state := FORMAT.to_text(event)) != panel.state:
        panel.state = state
        panel.closed_ms = panel.closed_ms or (now_ms if event.is_over else None)
        panels.save(tx, panel)
        chores.ask(tx, panel.chore)
