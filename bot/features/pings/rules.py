"""Whom a table pings: those who keep others waiting, once for each question."""

from contextlib import suppress
from typing import NamedTuple

from bot.casino import hooks, settings
from bot.casino.requests import Request
from bot.casino.table import clock, state
from bot.casino.table.guest import Turn
from bot.features.pings import queries
from bot.features.pings.queries import Ping
from bot.store import tables, users
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game.errors import SnapshotError


class Pings(NamedTuple):
    """A table's pings, as they are and as they should be."""

    row: TableRow | None
    wanted: dict[Ping, Turn]  # now or later
    out: dict[Ping, int | None]  # with each one's message, once that is known


class Choice(NamedTuple):
    wanted: bool  # by the player, everywhere
    allowed: bool  # by this server


def at_table(tx: Transaction, table_id: int) -> Pings:
    row, turns = tables.get(tx, table_id, lock=False), {}
    if row and row.closed_ms is None:  # a closed table may still have pings to delete
        with suppress(SnapshotError):
            turns = clock.pings_due(state.load(row))
    wanted = {Ping(table_id, user_id, turn.question): turn for user_id, turn in turns.items()}
    return Pings(row, wanted, queries.at_table(tx, table_id))


def reserve(tx: Transaction, ping: Ping) -> bool:
    """Store a ping that is about to be sent, unless it is not wanted after all."""
    row = tables.get(tx, ping.table_id, lock=True)
    if row is None or ping not in at_table(tx, ping.table_id).wanted:
        return False
    allowed = settings.who_wants_pings(tx, row.guild_id, [ping.user_id])
    return bool(allowed) and queries.add(tx, ping, row.guild_id)


def choice_of(tx: Transaction, request: Request) -> Choice:
    allowed = settings.of_server(tx, request.place.guild_id).pings
    return Choice(not users.is_muted(tx, request.user_id), allowed)


def choose_pings(tx: Transaction, request: Request, wanted: bool) -> None:
    users.set_muted(tx, request.user_id, not wanted)


hooks.on_prune(lambda tx, now_ms: queries.ask_for_strays(tx))
