"""Whom a table pings, and when it comes down the chat. Settings for both apply at once."""

from contextlib import suppress

from bot.casino import settings
from bot.casino.requests import Request
from bot.casino.table import clock, state
from bot.casino.table.lifecycle import link_to
from bot.store import deletions, pings, tables
from bot.store.deletions import Deletion
from bot.store.pings import Ping
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game.errors import SnapshotError


def _still_wanted(row: TableRow) -> set[Ping]:
    with suppress(SnapshotError):
        waits = clock.pings_due(state.load(row)) if row.closed_ms is None else {}
        return {Ping(row.id, user_id, turn.question) for user_id, turn in waits.items()}
    return set()


def reserve_ping(tx: Transaction, ping: Ping) -> str | None:
    """Return a link to the table if this ping is to be sent. Only one process gets it."""
    row = tables.get(tx, ping.table_id, lock=True)
    if row is None or ping not in _still_wanted(row) or pings.is_muted(tx, ping.user_id):
        return None
    allowed = settings.of_server(tx, row.guild_id).pings
    return link_to(row) if allowed and pings.add(tx, ping, row.guild_id) else None


def retire_pings(
    tx: Transaction, table_id: int, sent: tuple[Ping, int] | None = None
) -> list[Deletion]:
    """Return the pings that have had their answer, first noting any message of one just `sent`."""
    row = tables.get(tx, table_id, lock=True)
    done = [sent[1]] if sent and not pings.note_message(tx, *sent) else []
    wanted = _still_wanted(row) if row else set()
    # One whose message is not known yet stays, for its sender or the sweep to find.
    out = pings.at_table(tx, table_id, unknown_too=row is None)
    answered = [pings.remove(tx, ping) for ping in out if ping not in wanted]
    return [
        deletions.add(tx, Deletion.of(row, each)) for each in [*done, *answered] if row and each
    ]


def wants_pings(tx: Transaction, request: Request) -> bool | None:
    """None where the server has turned them off for everyone."""
    offered = settings.of_server(tx, request.place.guild_id).pings
    return not pings.is_muted(tx, request.user_id) if offered else None


def choose_pings(tx: Transaction, request: Request, wanted: bool) -> None:
    pings.set_muted(tx, request.user_id, not wanted)


def begin_repost(tx: Transaction, table_id: int, message_id: int) -> bool:
    """Mark the message as litter first, so that a crash in mid-repost leaves no copy."""
    row = tables.get(tx, table_id, lock=False)
    if row is None or not settings.of_server(tx, row.guild_id).repost:
        return False
    deletions.add(tx, Deletion.of(row, message_id))
    return True
