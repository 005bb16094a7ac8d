"""When a table's message comes down to the bottom of its chat."""

from bot.casino import access, settings
from bot.casino.markup import countdown
from bot.casino.requests import RefusedError, Request
from bot.casino.table.frame import Frame
from bot.casino.table.lifecycle import link_to, table_here
from bot.casino.table.loaded import current_frame
from bot.store import cooldowns, deletions, tables
from bot.store.deletions import Deletion
from bot.store.transaction import Transaction
from game.words import phrase

_TO_REPOST_MS = 10_000  # if the old message still serves by then, the repost was cut short


_EACH_MS, _ANYONE_MS = 30_000, 15_000  # between one member's requests, and between any two


def begin(tx: Transaction, table_id: int, message_id: int, now_ms: int) -> bool:
    """Say whether a buried table may come down. If so, list its message for deletion first."""
    row = tables.get(tx, table_id, lock=False)
    if row is None or not settings.of_server(tx, row.guild_id).repost:
        return False
    deletions.add(tx, Deletion.of(row, message_id), now_ms + _TO_REPOST_MS)
    return True


def ask_for(tx: Transaction, request: Request) -> Frame:
    """Allow a member to bring the table down, but not so often that it flees others' taps."""
    row, now_ms = table_here(tx, request), request.now_ms
    access.check_not_banned(tx, request)
    frame = current_frame(tx, row, now_ms)
    # In a deploy two processes hear the same request, and only one of them can act on it.
    if cooldowns.take(tx, f"repost {request.id}", now_ms, _EACH_MS):
        return frame
    own = cooldowns.take(tx, f"reposts of {row.id} by {request.user_id}", now_ms, _EACH_MS)
    anyones = cooldowns.take(tx, f"reposts of {row.id}", now_ms, _ANYONE_MS)
    is_seated = frame.scene and any(seat.id == request.user_id for seat in frame.scene.game.seats)
    if (free_ms := own or (not is_seated and anyones)) and row.message_id:
        raise RefusedError(
            phrase(
                "The table was just brought down: {link}\nYou can bring it down again {when}.",
                link=link_to(row),
                when=countdown(free_ms),
            )
        )
    return frame


def moved_to(tx: Transaction, request: Request, table_id: int) -> str | None:
    """Link to an open table's message, if the one that was tapped is an older copy of it."""
    row = tables.get_open(tx, table_id, lock=False)
    if row is None or row.channel_id != request.place.channel_id:
        return None
    return link_to(row) if (request.message_id or 0) < (row.message_id or 0) else None
