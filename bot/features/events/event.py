"""An event as it is stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.casino.settings import Options
from bot.casino.table.guest import Notice
from bot.store import chores, panels
from bot.store.panels import Panel
from bot.store.transaction import Transaction
from game import Rules, stored
from game.rules import MAX_SEATS

MOST_ENTRANTS = MAX_SEATS * MAX_SEATS


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    HEATS = "heats"
    FINAL = "final"
    OVER = "over"
    CANCELLED = "cancelled"
    TOO_FEW = "too few"
    NO_THREADS = "no threads"
    LAPSED = "lapsed"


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
