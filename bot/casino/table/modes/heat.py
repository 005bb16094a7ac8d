"""One of an event's tables: a tournament whose entrants are seated for it, with one winner."""

from dataclasses import dataclass, field
from typing import ClassVar

from bot.casino.markup import mention
from bot.casino.requests import RefusedError
from bot.casino.table.modes.mode import Buttons, Moment
from bot.casino.table.modes.tournament import Tournament
from bot.casino.table.status import Closed, Wait
from bot.casino.table.table import Table
from bot.ids import Action, Offer
from bot.store.chores import Chore, Kind
from bot.store.tables import TableRow
from game.words import Phrase, joined, phrase

BY_SIGN_UP = phrase("Of equals, whoever signed up first ranks higher.")
_TO_FIND_THE_TABLE_S = 90


@dataclass
class Heat(Tournament):
    name: ClassVar[str] = "heat"

    event_id: int = field(kw_only=True)
    leads_to_final: bool = False  # not the final itself, nor a table that release 1.1.0 opened

    def is_signing_up(self, table: Table) -> bool:
        return False

    def check_may_end(self) -> None:
        raise RefusedError(phrase("This table is part of an event. A manager can cancel that."))

    def may_be_varied(self, table: Table) -> bool:
        return False

    def waiting_for(self, table: Table) -> tuple[Wait, int]:
        """Always count down, since other tables wait for this one."""
        return Wait.BETS, table.game.decision

    def patience_s(self, table: Table, wait: Wait) -> int:
        usual_s = super().patience_s(table, wait)
        return usual_s if table.game.rounds_dealt else max(usual_s, _TO_FIND_THE_TABLE_S)

    def on_close(self, table: Table) -> None:
        """Put out those who never came, since forced bets alone win nothing."""
        self.entrants |= {each: 1 for each in self.still_in if table.guests[each].is_a_no_show}
        self.entrants |= dict.fromkeys(self.last_to_go_broke(table))  # someone has to win

    def headline(self, table: Table, now: Moment) -> Phrase | None:
        """Crown nobody: the event does that, once it knows who is still in the server."""
        if table.closed is not Closed.TOURNAMENT_OVER:
            return super().headline(table, now)
        still_in = [row for row in self.standings(table, now.money) if not row.out_in_round]
        if not still_in:
            return phrase("Nobody wins this table")
        first, *others = still_in
        if self.leads_to_final:
            result = phrase("{player} is through to the final!", player=mention(first.user_id))
        else:
            result = phrase("{player} finishes first!", player=mention(first.user_id))
        if others and others[0].money == first.money:
            return joined(result, BY_SIGN_UP)
        return result

    def closing_buttons(self, table: Table, now: Moment) -> Buttons:
        """Lead back to the event, in place of Play again: only the event seats its tables."""
        (row,) = super().closing_buttons(table, now)
        goes_on = self.leads_to_final and table.closed is Closed.TOURNAMENT_OVER
        label = phrase("Go to the final") if goes_on else phrase("See the event")
        return [[Offer(label, Action.MY_TABLE, (self.event_id,), "success"), *row[1:]]]

    def tiebreak(self, user_id: int) -> int:
        """What is still tied goes to whoever signed up first."""
        return -list(self.entrants).index(user_id)

    def watcher(self, table: Table, row: TableRow) -> tuple[Chore, object]:
        return Chore(Kind.EVENT, self.event_id, row.guild_id), table.evening.rounds

    @property
    def is_listed(self) -> bool:
        return False
