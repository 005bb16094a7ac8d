"""One table for the length of one transaction: loaded with its money, changed, then stored."""

import logging
from collections.abc import Callable
from dataclasses import replace

from bot.casino import access, hooks
from bot.casino.economy import bankrolls, proofs, records
from bot.casino.economy.refills import Refill, next_refill
from bot.casino.markup import countdown
from bot.casino.requests import Request
from bot.casino.table import clock, state, thread
from bot.casino.table.frame import Frame, take_lease
from bot.casino.table.modes.mode import Moment, lobby_of
from bot.casino.table.scene import Scene
from bot.casino.table.status import Closed, Wait
from bot.casino.table.table import Played, TableEvent
from bot.store import chores, ledger, tables, wallets
from bot.store.chores import Chore
from bot.store.ledger import Kind
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game.errors import SnapshotError
from game.events import ShoeRetired, Staked

log = logging.getLogger(__name__)

_CLOCKS_AGREE_MS = 5_000


class LoadedTable:
    def __init__(
        self, tx: Transaction, row: TableRow, now_ms: int, user_id: int | None, *, lock: bool = True
    ) -> None:
        self.tx, self.row, self.now_ms = tx, row, now_ms
        self.table = state.load(row)
        self.game = self.table.game
        present = self.table.user_ids
        self.wallets = wallets.get(tx, self.table.bank.scope, present | {user_id or 0}, lock=lock)
        if not present <= self.wallets.keys():
            raise SnapshotError("A player at the table has no wallet.")
        for player in self.game.players:
            player.money = self.wallets[player.id].balance
        self.table.put_cards_away()  # which takes the money, and so cannot be part of loading
        self._asked: tuple[Wait, int] | None = self.table.waiting_for
        self._clock_ms = now_ms
        self._pings = clock.pings_due(self.table)
        self._news = self._headlines() if row.version else None

    def admit(self, request: Request) -> Wallet:
        """Check that they may play, and return their wallet, or the one that they would get."""
        table, user_id = self.table, request.user_id
        server = access.check_may_play(self.tx, request, for_bankroll=table.mode.for_bankroll)
        if user_id in self.wallets:
            return self.wallets[user_id]
        opening = max(table.options.money, server.money if table.mode.for_bankroll else 0)
        scope = table.bank.scope
        return bankrolls.unopened_wallet(self.tx, scope, user_id, opening, self.now_ms)

    def open_wallet(self, wallet: Wallet) -> int:
        """Take what `admit` returned, and say what its owner holds."""
        if wallet.user_id not in self.wallets:
            self.wallets[wallet.user_id] = bankrolls.open_wallet(self.tx, wallet, self.now_ms)
        return self.wallets[wallet.user_id].balance

    def restart_clock(self, from_ms: int | None = None) -> None:
        self._asked, self._clock_ms = None, min(from_ms or self.now_ms, self.now_ms)
        clock.reset(self.table)

    def save(self) -> Frame:
        """Store the table with its deadline, ledger entries and history."""
        table, row = self.table, self.row
        table.carry_on()
        round_ended = any(isinstance(event, Played) for event in table.events)
        while table.events:
            self._keep(table.events.pop(0))
        for player in self.game.players:
            if player.money != self.wallets[player.id].balance:
                raise RuntimeError(f"the game and the ledger disagree at table {row.id}")

        if (row.deadline_ms or 0) > self.now_ms + clock.patience_ms(table) + _CLOCKS_AGREE_MS:
            self.restart_clock()  # the time of day has stepped back, or this wait is shorter
        row.idle = clock.is_idle(table)
        if table.closed:
            row.deadline_ms, row.closed_ms = None, self.now_ms
        elif not (row.has_channel or table.venue.is_an_answer):
            row.deadline_ms = None  # its thread is still being made
        elif table.questions or table.waiting_for != self._asked:
            row.deadline_ms = max(clock.wind(table, self._clock_ms), self.now_ms)
        state.dump(table, row)
        row.advance()
        self._ask_for_pings()
        if self._headlines() != self._news:
            self._tell_the_news()
        return replace(self.frame(), round_ended=round_ended)

    def _ask_for_pings(self) -> None:
        """Have a ping that may be out taken away now, or else the next one sent when it is due."""
        before, after = self._pings, clock.pings_due(self.table)
        chore = Chore(chores.Kind.PING, self.row.id, self.row.guild_id)
        answered = (turn for user_id, turn in before.items() if after.get(user_id) != turn)
        if any(turn.ping_ms <= self.now_ms for turn in answered):
            chores.ask(self.tx, chore)
        elif after and after != before:
            chores.ask(self.tx, chore, min(turn.ping_ms for turn in after.values()))

    def _headlines(self) -> tuple[object, ...]:
        """What a lobby or an event shows of this table."""
        table = self.table
        watcher = table.mode.watcher(table, self.row)
        return table.closed, self.row.has_channel, watcher, self.game.rules

    def _tell_the_news(self) -> None:
        table, row = self.table, self.row
        if table.closed and (table.thread or (row.parent_id and not row.is_solo)):
            chores.ask(self.tx, thread.chore_of(row.id, row.guild_id))
        if watcher := table.mode.watcher(table, row):
            # Most channels have no lobby, and one that does has its chore already.
            ask = chores.ask_if_it_recurs if table.is_listed else chores.ask
            ask(self.tx, watcher[0])

    def frame(self) -> Frame:
        """Take the right to edit the message, if it is free, and return what to show."""
        take_lease(self.row, self.now_ms)
        tables.save(self.tx, self.row)
        return Frame.of(self.row, self.table.closed, self.scene())

    def scene(self) -> Scene:
        table, least = self.table, self.game.rules.min_bet
        money = {user_id: wallet.balance for user_id, wallet in self.wallets.items()}
        # A closed table's message is never redrawn, so its advice would go stale.
        advises = table.mode.for_bankroll and (table.venue.is_an_answer or not table.closed)
        played = [result.player_id for result in table.last_round]
        short = [each for each in played if money[each] < least and not self.game.is_seated(each)]
        refills = {each: self.refill(self.wallets[each]) for each in short if advises}
        now = Moment(self.row.id, countdown(self.row.deadline_ms or 0), money, refills)
        return Scene.of(table, now, [each for each in short if self.wallets[each].worth >= least])

    def refill(self, wallet: Wallet) -> Refill:
        return next_refill(self.tx, self.row.guild_id, wallet, self.now_ms)

    def _keep(self, event: TableEvent) -> None:
        match event:
            case Staked(user_id, number, amount):
                self._post(user_id, Kind.STAKE, number, to_wallet=-amount, to_table=amount)
            case Played(result):
                user_id, stake = result.player_id, result.stake
                payout = stake + result.net
                self._post(
                    user_id, Kind.SETTLEMENT, result.round, to_wallet=payout, to_table=-stake
                )
                self._keep_play(event, self.wallets[user_id])
            case ShoeRetired(last_round, proof):
                proofs.keep(self.tx, self.row, last_round, proof, self.now_ms)

    def _keep_play(self, played: Played, wallet: Wallet) -> None:
        table = self.table
        if table.mode.shows_chips:
            records.keep_play(self.tx, self.row, table, played, wallet, self.now_ms)
        finished = hooks.Round(self.row.guild_id, table, played, wallet, self.now_ms)
        for hook in hooks.on_played.functions:
            table.news += [(wallet.user_id, key) for key in hook(self.tx, finished)]

    def _post(
        self, user_id: int, kind: Kind, number: int, *, to_wallet: int, to_table: int
    ) -> None:
        ledger.post(
            self.tx,
            self.wallets[user_id],
            kind,
            self.now_ms,
            to_wallet=to_wallet,
            to_table=to_table,
            table_id=self.row.id,
            round_number=number,
        )


def change_table(
    tx: Transaction,
    row: TableRow,
    now_ms: int,
    action: Callable[[LoadedTable], None],
    user_id: int | None = None,
) -> Frame:
    """Apply one action to a locked table."""
    try:
        loaded = LoadedTable(tx, row, now_ms, user_id)
    except SnapshotError as error:
        return _unreadable(tx, row, now_ms, error)
    action(loaded)
    return loaded.save()


def current_frame(tx: Transaction, row: TableRow, now_ms: int) -> Frame:
    """Return what a locked table shows now, taking the lease on its message if that is free."""
    try:
        return LoadedTable(tx, row, now_ms, None).frame()
    except SnapshotError as error:
        return _unreadable(tx, row, now_ms, error)


def _unreadable(tx: Transaction, row: TableRow, now_ms: int, error: SnapshotError) -> Frame:
    if row.closed_ms is None:
        log.error("Table %d is set aside and its stakes returned. %s", row.id, error)
        _set_aside(tx, row, now_ms)
    take_lease(row, now_ms)
    tables.save(tx, row)
    return Frame.of(row, Closed.SET_ASIDE if row.state else Closed.ENDED, None)


def _set_aside(tx: Transaction, row: TableRow, now_ms: int) -> None:
    """Close a table from the ledger alone. Its state stays in the row for the owner to study."""
    for scope, user_id, stake in ledger.stakes_at(tx, row.id):
        for wallet in wallets.get(tx, scope, [user_id], lock=True).values():
            ledger.post(
                tx, wallet, Kind.REFUND, now_ms, to_wallet=stake, to_table=-stake, table_id=row.id
            )
    row.deadline_ms, row.closed_ms = None, now_ms
    row.advance()
    if row.parent_id and not row.is_solo:
        chores.ask(tx, thread.chore_of(row.id, row.guild_id))
    chores.ask_if_it_recurs(tx, lobby_of(row))
