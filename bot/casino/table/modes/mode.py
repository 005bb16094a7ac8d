"""The plain table, where friends come and go and play for their bankrolls.

Every other kind of table is a subclass that overrides what differs. Its fields are stored with
the table under its `name`, so a name never changes.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from bot.casino.table.guest import Notice
from bot.casino.table.status import Closed, Wait
from bot.store.chores import Chore, Kind
from bot.store.tables import TableRow
from game.words import Phrase, phrase

if TYPE_CHECKING:
    from bot.casino.table.table import Table


class Standing(NamedTuple):
    place: int
    user_id: int
    money: int
    out_in_round: int | None
    why_out: Notice | None


@dataclass
class Mode:
    name: ClassVar[str] = "bankroll"
    for_bankroll: ClassVar[bool] = True  # or else for chips that last no longer than the table
    has_a_clock: ClassVar[bool] = True  # without one it waits a day, and then closes
    hand_in_play: ClassVar[Phrase] = phrase(
        "You have a hand in play. Try again when that round has ended."
    )

    def __init_subclass__(cls) -> None:
        MODES[cls.name] = cls

    # Who may do what

    def check_takes_part(self, table: "Table", user_id: int) -> None:
        """Refuse someone who can do nothing at this table."""

    def takes_newcomers(self, table: "Table") -> bool:
        return True

    def check_may_sit(self) -> None:
        """Refuse a seat that is taken without a bet."""

    def check_may_deal(self, table: "Table", user_id: int) -> None:
        """Refuse a Deal that is someone else's to tap."""

    def check_may_leave(self, table: "Table", table_id: int) -> None:
        """Ask first, where leaving cannot be undone."""

    def check_may_end(self) -> None:
        """Refuse `end` at a table that is not its starter's to close."""

    def may_be_varied(self, table: "Table") -> bool:
        return not table.game.rounds_dealt

    def has_a_place(self, table: "Table", user_id: int) -> bool:
        """Whether they have anything to give up by leaving."""
        return table.game.is_seated(user_id)

    # Coming and going

    def on_seat(self, table: "Table", user_id: int) -> None: ...

    def on_leave(self, table: "Table", user_id: int) -> None: ...

    def on_deal(self, table: "Table") -> None: ...

    def on_forget(self, table: "Table", user_id: int) -> None: ...

    @property
    def user_ids(self) -> Collection[int]:
        """Those whose chips stay on show after they have left their seats."""
        return ()

    # Patience

    def waiting_for(self, table: "Table") -> tuple[Wait, int]:
        """Say what is awaited between rounds. The clock starts again whenever this changes."""
        anyone_bet = any(player.at_risk for player in table.game.players)
        return Wait.BETS if anyone_bet else Wait.IDLE, table.game.decision

    def patience_s(self, table: "Table", wait: Wait) -> int:
        options = table.options
        waits = {Wait.IDLE: options.idle_s, Wait.BETS: options.bet_s, Wait.DECISION: options.turn_s}
        return waits[wait]

    def progress(self, table: "Table") -> int:
        """Count what buys an idle table more time. A bet that is taken back buys none."""
        return table.game.rules.seats + table.game.rounds_dealt

    def on_missed_bet(self, table: "Table", user_id: int) -> None:
        """Deal with a seated player who has not bet in time. Here they sit the round out."""

    # The ending

    @property
    def length(self) -> int | None:
        """The number of rounds, if it is fixed."""
        return None

    def ending(self, table: "Table") -> Closed | None:
        """Say why the table closes now, if it has run its course."""
        return None

    def on_close(self, table: "Table") -> None: ...

    def standings(self, table: "Table", money: Mapping[int, int]) -> tuple[Standing, ...]:
        """Rank those who competed, if any did."""
        return ()

    # Who is told

    def watcher(self, table: "Table", row: TableRow) -> tuple[Chore, object] | None:
        """Name the chore that shows this table elsewhere, and what it shows of the play."""
        if not table.is_listed:
            return None
        return Chore(Kind.LOBBY, row.parent_id or row.channel_id, row.guild_id), table.free_seats

    @property
    def is_listed(self) -> bool:
        """Whether a lobby may show it."""
        return True


MODES: dict[str, type[Mode]] = {Mode.name: Mode}
