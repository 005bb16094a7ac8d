"""Background work, asked for in the transaction that makes it needed, so no crash loses it."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, update

from bot.store.schema import chores
from bot.store.tables import Shards, on_shards
from bot.store.transaction import Sql, Transaction

# Each is looked at daily at least, so a time further off was set by a clock that was wrong.
FURTHEST_MS = 86_400_000
_LONGEST_HOLD_MS = 60_000


class Kind(StrEnum):
    # Of a server:
    LOG = "log"
    SEASON = "season"
    IMPORT = "import"
    CROWN = "crown"
    LOBBY = "lobby"  # of a channel
    THREAD = "thread"  # of a table
    EVENT = "event"


class Chore(NamedTuple):
    kind: Kind
    subject_id: int
    guild_id: int


_ASK = Sql(
    "INSERT INTO chores VALUES (:kind, :subject_id, :guild_id, 0, 0, 0, 0) "
    "ON CONFLICT (kind, subject_id) DO UPDATE SET due_ms = 0, asked = chores.asked + 1"
)
_NUDGE = Sql(
    "UPDATE chores SET due_ms = 0, asked = asked + 1 WHERE kind = :kind AND subject_id = :id"
)


def _is(chore: Chore) -> ColumnElement[bool]:
    return (chores.c.kind == chore.kind.value) & (chores.c.subject_id == chore.subject_id)


def ask(tx: Transaction, chore: Chore, *, rested: bool = False) -> None:
    """With `rested`, it need not sit out the rest that followed its last run."""
    tx.send(_ASK, chore._asdict() | {"kind": chore.kind.value})
    if rested:
        tx.execute(
            update(chores).where(_is(chore), chores.c.holder_id == 0).values(held_until_ms=0)
        )


def nudge(tx: Transaction, chore: Chore) -> bool:
    """Ask for one that recurs, and say whether there is such a one."""
    return tx.changes(_NUDGE, {"kind": chore.kind.value, "id": chore.subject_id}) == 1


def upcoming(tx: Transaction, shards: Shards, now_ms: int, within_ms: int) -> dict[Chore, int]:
    """Say when each may be taken. Kinds from a later release are left to it."""
    stray = chores.c.due_ms > now_ms + 2 * FURTHEST_MS
    query = select(*chores.c[(*Chore._fields, "due_ms", "held_until_ms")]).where(
        (chores.c.due_ms <= now_ms + within_ms) | stray,
        chores.c.kind.in_([kind.value for kind in Kind]),
        on_shards(shards, chores.c.guild_id),
    )
    return {
        Chore(Kind(kind), subject_id, guild_id): _free_at(due_ms, held_ms, now_ms)
        for kind, subject_id, guild_id, due_ms, held_ms in tx.execute(query)
    }


def _free_at(due_ms: int, held_ms: int, now_ms: int) -> int:
    return max(
        due_ms if due_ms <= now_ms + 2 * FURTHEST_MS else 0,
        held_ms if held_ms <= now_ms + _LONGEST_HOLD_MS else 0,
    )


def take(tx: Transaction, chore: Chore, holder_id: int, now_ms: int, until_ms: int) -> int | None:
    """Hold a chore if it is due and free, and return how often it has been asked for."""
    query = select(chores.c.due_ms, chores.c.held_until_ms, chores.c.asked).where(_is(chore))
    row = tx.execute(query.with_for_update()).first()
    if row is None or _free_at(row.due_ms, row.held_until_ms, now_ms) > now_ms:
        return None
    tx.execute(update(chores).where(_is(chore)).values(holder_id=holder_id, held_until_ms=until_ms))
    return int(row.asked)


def hold(tx: Transaction, chore: Chore, holder_id: int, until_ms: int) -> bool:
    held = update(chores).where(_is(chore), chores.c.holder_id == holder_id)
    return tx.execute(held.values(held_until_ms=until_ms)).rowcount == 1


def finish(tx: Transaction, chore: Chore, asked: int, again_ms: int | None) -> None:
    """Drop it or put it off, unless it has been asked for again meanwhile."""
    tx.execute(update(chores).where(_is(chore)).values(holder_id=0))
    same = _is(chore), chores.c.asked == asked
    if again_ms is None:
        tx.execute(delete(chores).where(*same))
    else:
        tx.execute(update(chores).where(*same).values(due_ms=again_ms))
