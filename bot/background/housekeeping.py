"""The chores that delete what has outlived its use: a channel's messages, and old rows."""

from functools import partial
from weakref import WeakKeyDictionary

from bot.background.chores import DONE, NOW, Again, after
from bot.background.dispatch import Dispatcher
from bot.background.tools import Tools
from bot.casino import hooks, streaks
from bot.clock import now_ms
from bot.store import cooldowns, deletions, eligibility, erasure, retention, tables
from bot.store.chores import Chore
from bot.store.transaction import Transaction

_EVERY_MS = 3_600_000
_A_LEAP_MS = 3 * _EVERY_MS
_BYTES_SCRUBBED_A_MS = 500  # at most, on average, which is under 1% of the time


async def delete_all(tools: Tools, chore: Chore) -> Again:
    """Delete a channel's listed messages, such as a table's old copies."""
    for old in await tools.read(deletions.in_channel, chore.subject_id):
        row = await tools.read(tables.get, old.table_id, lock=False)
        if row and row.message_id == old.message_id:  # its repost was cut short
            await tools.publisher.finish_repost(row.id, old.message_id)
        else:
            await tools.delete(old.channel_id, old.message_id)
            await tools.change(deletions.remove, old.message_id)
    return after(5_000) if await tools.read(deletions.in_channel, chore.subject_id) else DONE


def _prune(tx: Transaction, now_ms: int) -> bool:
    streaks.note_running(tx, now_ms)
    steps = retention.prune, eligibility.prune, *hooks.on_prune.functions
    return any(step(tx, now_ms) for step in steps)


# When each running bot expects its next pruning.
_expected_ms: WeakKeyDictionary[Dispatcher, int] = WeakKeyDictionary()


async def prune(tools: Tools, _chore: Chore) -> Again:
    """Prune one batch. After a leap of the clock, wait a day: what goes stays gone."""
    now = now_ms()
    if now - _expected_ms.get(tools.dispatcher, now) > _A_LEAP_MS:
        next_ms = now + retention.DAY_MS
    elif await tools.change(_prune, now):
        next_ms = now
    else:
        await tools.change(deletions.ask_for_strays)
        next_ms = now + _EVERY_MS
    _expected_ms[tools.dispatcher] = next_ms
    return NOW if next_ms == now else Again(next_ms)


async def scrub(tools: Tools, _chore: Chore) -> Again:
    """Clear erased rows out of the SQLite file. Play waits meanwhile, so this is rationed."""
    if file := tools.database.file:
        every_ms = min(file.stat().st_size, erasure.LARGEST_REWRITTEN) // _BYTES_SCRUBBED_A_MS
        if free_ms := await tools.change(cooldowns.take, "scrub", now_ms(), every_ms):
            return Again(free_ms)
        await tools.database.run_between_transactions(partial(erasure.scrub, file))
    return DONE
