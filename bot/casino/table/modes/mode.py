"""The plain table, where friends come and go and play for their bankrolls.

Every other kind of table is a subclass that overrides what differs. Its fields are stored with
the table under its `name`, so a name never changes.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from bot.casino.economy.refills import Refill
from bot.casino.table.guest import Notice
from bot.casino.table.status import Closed, Wait
from bot.ids import Action, Offer
from bot.store.chores import Chore, Kind
from bot.store.tables import TableRow
from game import CHIP
from game.rules import name_of
from game.words import Chips, Phrase, phrase, plural

if TYPE_CHECKING:
    from bot.casino.table.table import Table


class Standing(NamedTuple):
    place: int
    user_id: int
    money: int
    out_in_round: int | None
    why_out: Notice | None


class Moment(NamedTuple):
    """What a table's words and buttons depend on, besides the table."""

    table_id: int
    when: str  # its deadline, as a countdown
    money: Mapping[int, int]
    refills: Mapping[int, Refill]  # of those who have just gone broke


Buttons = Sequence[Sequence[Offer]]


@dataclass
class Mode:
    name: ClassVar[str] = "bankroll"
    for_bankroll: ClassVar[bool] = True  # or else for chips that last no longer than the table
    shows_chips: ClassVar[bool] = True  # without them, a round leaves no history either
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

    def check_may_deal(self, table: "Table", table_id: int, user_id: int) -> None:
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

    # What it shows. The cards, a round's result and the moves are the same at every table.

    def headline(self, table: "Table", now: Moment) -> Phrase | None:
        """Replace the first line, which otherwise gives the turn, the result or the ending."""
        return None if table.game.rounds_dealt or table.closed else phrase("Blackjack")

    def round_label(self, table: "Table") -> Phrase | None:
        number = table.game.rounds_dealt
        return phrase("Round {number}", number=str(number)) if number else None

    def prompt(self, table: "Table", now: Moment) -> Phrase | None:
        """Say what happens next, between rounds."""
        if table.can_deal:
            return phrase("Cards are dealt {when}, or on **Deal**.", when=now.when)
        if table.waiting_for[0] is Wait.BETS:
            return phrase("Cards are dealt {when}.", when=now.when)
        if table.game.seated:
            return phrase("**Place your bets.**")
        return phrase("**Place a bet to take a seat.**")

    def notes(self, table: "Table") -> Iterator[Phrase]:
        """Add small print to an open table."""
        if not (table.game.rounds_dealt or table.game.players):
            opening = Chips(table.options.money)
            yield plural("New players get {count} chip.", "New players get {count} chips.", opening)
            yield phrase(
                "This table plays {name} rules. The house rules are under **More**.",
                name=name_of(table.game.rules),
            )

    @property
    def last_warning(self) -> Phrase:
        return phrase("Miss this too and you lose your seat.")

    def buttons(self, table: "Table", now: Moment) -> Buttons:
        """Return the rows for between rounds.

        The first lies where the moves were, so nothing in it may stake chips. The second lies
        where Hint and More will be, and ends in Deal, so that no amount shifts.
        """
        number, dealt = (now.table_id, table.game.rounds_dealt + 1), table.game.rounds_dealt
        stakes = [amount_button(chips, Action.CHIPS, *number) for chips in table.quick_bets]
        if table.can_deal or not dealt:
            stakes.append(Offer(phrase("Deal"), Action.DEAL, number, "success", table.can_deal))
        else:
            stakes.insert(0, Offer(phrase("Same bet"), Action.SAME, number, "success"))
        others = [Offer(phrase("Bet…"), Action.ASK, number, "primary"), *after_a_round(table, now)]
        return others + ways_back(now.refills.values()), stakes

    def closing_buttons(self, table: "Table", now: Moment) -> Buttons:
        row = [Offer(phrase("Play again"), Action.AGAIN, (now.table_id,), "success")]
        if table.game.dealer.shuffles:
            row.append(Offer(phrase("Verify the shuffle"), Action.PROOF, (now.table_id,)))
        return [row]

    # Who is told

    def watcher(self, table: "Table", row: TableRow) -> tuple[Chore, object] | None:
        """Name the chore that shows this table elsewhere, and what it shows of the play."""
        if not table.is_listed:
            return None
        return lobby_of(row), table.free_seats

    @property
    def is_listed(self) -> bool:
        """Whether a lobby may show it."""
        return True


MODES: dict[str, type[Mode]] = {Mode.name: Mode}


def lobby_of(row: TableRow) -> Chore:
    """Name the chore of the lobby that would list a table."""
    return Chore(Kind.LOBBY, row.parent_id or row.channel_id, row.guild_id)


def amount_button(chips: int, action: str, table_id: int, number: int) -> Offer:
    label = Phrase("{amount}", {"amount": Chips(chips * CHIP)})
    return Offer(label, action, (table_id, number, chips), "primary")


def after_a_round(table: "Table", now: Moment) -> Iterator[Offer]:
    if table.last_round and table.options.hints:
        yield Offer(phrase("Review"), Action.REVIEW_LAST)
    yield Offer(phrase("More"), Action.MORE, (now.table_id,))


def ways_back(refills: Collection[Refill]) -> list[Offer]:
    """Offer the daily chips to anyone who needs them, or else something that costs nothing."""
    if any(refill.amount and not refill.opens_ms for refill in refills):
        return [Offer(phrase("Daily"), Action.DAILY, style="success")]
    return [Offer(phrase("Practise"), Action.TRAIN, (0,), "success")] if refills else []
