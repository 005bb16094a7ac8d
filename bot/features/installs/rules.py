"""When a server is greeted, paused and erased. Only Discord's word ever starts the clock."""

from bot.casino import hooks
from bot.features.installs import queries
from bot.store import chores, erasure
from bot.store.chores import Chore, Kind
from bot.store.retention import DAY_MS
from bot.store.transaction import Transaction

GRACE_MS = 30 * DAY_MS
_CLOCKS_AGREE_MS = 3_600_000  # ours and Discord's
_BY_THE_CALENDAR = Kind.SEASON, Kind.SERIES


def note_present(tx: Transaction, guild_id: int, application_id: int) -> bool:
    """Record that the bot is in a server, cancel any erasure, and say whether it is new there."""
    was_known = queries.is_known(tx, guild_id)
    if queries.removed_ms(tx, guild_id):
        chores.resume(tx, guild_id)
    return queries.note(tx, guild_id, application_id, None) and not was_known


def note_absent(tx: Transaction, guild_id: int, application_id: int, now_ms: int) -> None:
    """Record a removal. Unless another of this store's bots is there, the calendar stops."""
    queries.note(tx, guild_id, application_id, now_ms)
    if queries.removed_ms(tx, guild_id):
        chores.pause(tx, guild_id, _BY_THE_CALENDAR)


@hooks.on_prune
def _ask_for_erasures(tx: Transaction, now_ms: int) -> None:
    """Leave each to its own shard, which knows whether the bot is back."""
    for guild_id in queries.removed_before(tx, now_ms - GRACE_MS):
        chores.ask(tx, Chore(Kind.ERASE, guild_id, guild_id))


def is_due(tx: Transaction, guild_id: int, now_ms: int) -> bool:
    """Say whether a server is to be erased now, and cancel that if it is still in use.

    It can add the commands again without the bot user, of which Discord says nothing.
    """
    removed_ms = queries.removed_ms(tx, guild_id)
    if removed_ms and queries.has_played_since(tx, guild_id, removed_ms + _CLOCKS_AGREE_MS):
        queries.forget(tx, guild_id)
        chores.resume(tx, guild_id)
        return False
    return removed_ms is not None and removed_ms < now_ms - GRACE_MS


def erase_some(tx: Transaction, guild_id: int, now_ms: int) -> bool:
    """Erase one batch of a server that is due, and say whether there may be more."""
    if not is_due(tx, guild_id, now_ms):
        return False
    if erasure.erase_some_of_server(tx, guild_id):
        return True
    queries.forget(tx, guild_id)
    queries.drop_chores(tx, guild_id)
    return False
