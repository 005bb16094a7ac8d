"""A player's control over their own play and data, in every server at once."""

from collections.abc import Callable

from bot.casino.markup import date
from bot.casino.requests import RefusedError, Request
from bot.casino.table.frame import Frame
from bot.casino.table.loaded import LoadedTable, change_table
from bot.store import tables, users, wallets
from bot.store.database import Transaction
from game.words import phrase


def take_break(tx: Transaction, request: Request, length_ms: int) -> tuple[int, list[Frame]]:
    """Lock the user out, and return when that ends and the tables that they left."""
    until_ms = request.now_ms + length_ms
    if (current_ms := users.break_until_ms(tx, request.user_id)) > until_ms:
        raise RefusedError(
            phrase(
                "Your break already runs until {time}, and can't be shortened.",
                time=date(current_ms),
            )
        )
    users.extend_break(tx, request.user_id, until_ms)

    def leave(loaded: LoadedTable) -> None:
        if loaded.game.is_seated(request.user_id) or loaded.table.can_hand_over(request.user_id):
            loaded.table.leave(request.user_id)

    return until_ms, _at_their_tables(tx, request, leave)


def forget(tx: Transaction, request: Request) -> list[Frame]:
    """Erase the user. A running break stays, or this would be a way to shorten it."""
    frames = _at_their_tables(tx, request, lambda loaded: loaded.table.forget(request.user_id))
    scopes = [wallet.scope for wallet in wallets.lock_all_of(tx, request.user_id)]
    users.erase(tx, request.user_id, scopes, [frame.table_id for frame in frames if frame.scene])
    return frames


def _at_their_tables(
    tx: Transaction, request: Request, action: Callable[[LoadedTable], None]
) -> list[Frame]:
    visited = users.open_tables_visited(tx, request.user_id)
    rows = [tables.get(tx, table_id, lock=True) for table_id in visited]
    return [
        change_table(tx, row, request.now_ms, action)
        for row in rows
        if row and row.closed_ms is None
    ]
