"""An event's tables: seating them, and reading how they stand."""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.casino.economy.bankrolls import ensure_wallet
from bot.casino.place import Bank, Funds
from bot.casino.table import state, thread
from bot.casino.table.frame import Frame
from bot.casino.table.guest import Guest
from bot.casino.table.loaded import change_table
from bot.casino.table.modes.heat import Heat
from bot.casino.table.status import Closed
from bot.casino.table.table import Table
from bot.casino.table.thread import Thread
from bot.features.events.event import Event, EventTable, Score, Stage
from bot.store import chores, tables, users, wallets
from bot.store.panels import Panel
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from bot.text.language import language_for
from game import Blackjack
from game.errors import SnapshotError


class Standings(NamedTuple):
    thread_id: int | None
    rounds_played: int
    scores: list[Score]
    closed: bool
    damaged: bool = False


def _thread_name(panel: Panel, heat: int | None) -> str:
    """Its code tells it from another event's, for the bot as well as for players."""
    say, code = language_for(panel.locale), f"{(panel.id >> 22) % 10_000:04}"
    if heat is None:
        return say("Final · event {code}", code=code)
    return say("Table {number} · event {code}", number=heat, code=code)


def seat(
    tx: Transaction,
    panel: Panel,
    event: Event,
    user_ids: list[int],
    now_ms: int,
    *,
    heat: int | None = None,
) -> EventTable:
    """Open the table for a numbered heat, or else for the final."""
    event.checks_members = True
    table_id = tables.FIRST_OWN_ID | secrets.randbits(61)
    table = Table(
        game=Blackjack(replace(event.rules, seats=len(user_ids))),
        options=event.options,
        starter_id=0,
        bank=Bank(Funds.TOURNAMENT, table_id),
        mode=Heat(
            event.rounds,
            dict.fromkeys(user_ids),
            contested=True,
            event_id=panel.id,
            leads_to_final=heat is not None,
        ),
        thread=Thread(_thread_name(panel, heat), panel.id, to_bring_in=user_ids),
    )
    for user_id in user_ids:
        table.guests[user_id] = Guest(*event.entrants[user_id])
        table.game.join(user_id, event.options.money)
        ensure_wallet(tx, table_id, user_id, event.options.money, now_ms)
        users.note_visit(tx, user_id, table_id)
    row = TableRow(table_id, panel.guild_id, table_id, panel.locale, parent_id=panel.channel_id)
    state.dump(table, row)
    tables.create(tx, row)
    chores.ask(tx, thread.chore_of(table_id, panel.guild_id))
    return EventTable(table_id, user_ids)


def standings(tx: Transaction, event_table: EventTable) -> Standings:
    row = tables.get(tx, event_table.table_id, lock=False)
    thread_id = row.channel_id if row and row.has_channel else None
    if row and event_table.result is None:
        try:
            table, closed = state.load(row), row.closed_ms is not None
        except SnapshotError:  # one that was erased has no state
            return Standings(thread_id, 0, [], closed=True, damaged=bool(row.state))
        with suppress(SnapshotError):
            return Standings(thread_id, table.evening.rounds, _scores(tx, table, closed), closed)
    return Standings(thread_id, 0, event_table.result or [], closed=True)


def _scores(tx: Transaction, table: Table, closed: bool) -> list[Score]:
    held = wallets.get(tx, table.bank.scope, table.mode.user_ids, lock=False)
    if held.keys() != set(table.mode.user_ids):
        raise SnapshotError("A player at the table has no wallet.")
    never_began = table.closed is Closed.GONE and not table.game.rounds_dealt
    worth = {user_id: wallet.worth for user_id, wallet in held.items()}
    return [
        Score(row.user_id, row.money, bool(row.out_in_round), row.why_out, row.out_in_round)
        for row in table.mode.standings(table, worth)
        if not (closed and (table.guests[row.user_id].is_a_no_show or never_began))
    ]


def lacks_a_thread(tx: Transaction, event_table: EventTable) -> bool:
    """Whether Discord refused to make one."""
    row = tables.get(tx, event_table.table_id, lock=False)
    return bool(row and row.closed_ms is not None and not row.has_channel)


def call_off(tx: Transaction, event_table: EventTable, why: Closed, now_ms: int) -> Frame | None:
    row = tables.get_open(tx, event_table.table_id, lock=True)
    if row is None:
        return None
    return change_table(tx, row, now_ms, lambda loaded: loaded.table.close(why))


def note_results(tx: Transaction, event: Event) -> None:
    """Keep the result of each table that has closed. A damaged one calls the event off."""
    for event_table in event.tables:
        if event_table.result is None and (found := standings(tx, event_table)).closed:
            event_table.result = found.scores
            if found.damaged and not event.is_over:
                event.stage = Stage.UNREADABLE
