"""Background work, asked for in the transaction that makes it needed, so no crash loses it."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, delete, select, update

from bot.store.schema import chores
from bot.store.tables import Shards, on_shards
from bot.store.transaction import Sql, Transaction, insert_any_new

# Each is looked at daily at least, so a time further off was set by a clock that was wrong.
FURTHEST_MS = 86_400_000
_LONGEST_HOLD_MS = 60_000
_PAUSED = "paused "


class Kind(StrEnum):
    # Of a server:
    LOG = "log"
    SEASON = "season"
    IMPORT = "import"
    CROWN = "crown"
    RECHECK = "recheck"
    ERASE = "erase"
    # Of a channel:
    LOBBY = "lobby"
    DELETE = "delete"
    # Of a table:
    THREAD = "thread"
    PING = "ping"
    # Of an event, of a series of them, of a duel, and of the whole store:
    EVENT = "event"
    SERIES = "series"
    DUEL = "duel"
    PRUNE = "prune"
    SCRUB = "scrub"


class Chore(NamedTuple):
    kind: Kind
    subject_id: int
    guild_id: int


PRUNE, SCRUB = Chore(Kind.PRUNE, 0, 0), Chore(Kind.SCRUB, 0, 0)


class Due(NamedTuple):
    """When a chore may next be taken. A commit reports these, for the scheduler."""

    chore: Chore
    at_ms: int
    is_stored: bool = False


# One that is wanted at once is never put off: what it has to do would wait too.
_ASK = Sql(
    "INSERT INTO chores (kind, subject_id, guild_id, due_ms, asked, holder_id, held_until_ms) "
    "VALUES (:kind, :subject_id, :guild_id, :at_ms, 0, 0, 0) ON CONFLICT (kind, subject_id) "
    "DO UPDATE SET asked = chores.asked + 1, "
    "due_ms = CASE WHEN chores.due_ms = 0 THEN 0 ELSE excluded.due_ms END"
)
_IS_STORED = Sql("SELECT 1 FROM chores WHERE kind = :kind AND subject_id = :subject_id")


def _is(chore: Chore) -> ColumnElement[bool]:
    return (chores.c.kind == chore.kind.value) & (chores.c.subject_id == chore.subject_id)


def ask(tx: Transaction, chore: Chore, at_ms: int = 0) -> None:
    """Have a chore run after this transaction commits: at once, or else at a time."""
    tx.asked.append(Due(chore, at_ms))


def hurry(tx: Transaction, chore: Chore) -> None:
    """Ask for a chore, and spare it the rest that followed its last run."""
    tx.execute(update(chores).where(_is(chore), chores.c.holder_id == 0).values(held_until_ms=0))
    ask(tx, chore)


def ask_if_it_recurs(tx: Transaction, chore: Chore) -> None:
    """Ask for a chore only if it is stored already, as a lobby's is for as long as it stands."""
    if tx.rows(_IS_STORED, {"kind": chore.kind.value, "subject_id": chore.subject_id}):
        ask(tx, chore)


def pause(tx: Transaction, guild_id: int, kinds: Collection[Kind]) -> None:
    """Stop these of a server's chores, by storing them under a kind that nothing runs."""
    theirs = chores.c.guild_id == guild_id, chores.c.kind.in_([kind.value for kind in kinds])
    rows = tx.execute(delete(chores).where(*theirs).returning(chores)).mappings().all()
    insert_any_new(tx, chores, ({**row, "kind": _PAUSED + row["kind"]} for row in rows))


def resume(tx: Transaction, guild_id: int) -> None:
    """Ask for each of a server's chores that was paused."""
    paused = delete(chores).where(chores.c.guild_id == guild_id, chores.c.kind.startswith(_PAUSED))
    for kind, subject_id in tx.execute(paused.returning(*chores.c["kind", "subject_id"])).all():
        ask(tx, Chore(Kind(kind.removeprefix(_PAUSED)), subject_id, guild_id))


def store_asked(tx: Transaction) -> None:
    """Write what a transaction asked for. Last and in order, these rows cannot deadlock."""
    for chore, at_ms, is_stored in sorted(set(tx.asked)):
        if not is_stored:
            tx.send(_ASK, chore._asdict() | {"kind": chore.kind.value, "at_ms": at_ms})


def upcoming(tx: Transaction, shards: Shards, now_ms: int, within_ms: int) -> list[Due]:
    """List the chores that are due soon. Kinds from a later release are left to it."""
    stray = chores.c.due_ms > now_ms + 2 * FURTHEST_MS
    query = select(*chores.c[(*Chore._fields, "due_ms", "held_until_ms")]).where(
        (chores.c.due_ms <= now_ms + within_ms) | stray,
        chores.c.kind.in_([kind.value for kind in Kind]),
        on_shards(shards, chores.c.guild_id),
    )
    return [
        Due(Chore(Kind(kind), subject_id, guild_id), _free_at(due_ms, held_ms, now_ms))
        for kind, subject_id, guild_id, due_ms, held_ms in tx.execute(query)
    ]


def _free_at(due_ms: int, held_ms: int, now_ms: int) -> int:
    return max(
        due_ms if due_ms <= now_ms + 2 * FURTHEST_MS else 0,
        held_ms if held_ms <= now_ms + _LONGEST_HOLD_MS else 0,
    )


def take(tx: Transaction, chore: Chore, holder_id: int, now_ms: int, until_ms: int) -> int | None:
    """Hold a chore if it is due and free, and return how often it has been asked for."""
    query = select(chores.c.due_ms, chores.c.held_until_ms, chores.c.asked).where(_is(chore))
    if (row := tx.execute(query.with_for_update()).first()) is None:
        return None
    if (free_ms := _free_at(row.due_ms, row.held_until_ms, now_ms)) > now_ms:
        tx.asked.append(Due(chore, free_ms, is_stored=True))
        return None
    tx.execute(update(chores).where(_is(chore)).values(holder_id=holder_id, held_until_ms=until_ms))
    return int(row.asked)


def hold(tx: Transaction, chore: Chore, holder_id: int, until_ms: int) -> bool:
    """Renew a hold, and say whether it was still this holder's."""
    held = update(chores).where(_is(chore), chores.c.holder_id == holder_id)
    return tx.execute(held.values(held_until_ms=until_ms)).rowcount == 1


def finish(
    tx: Transaction, chore: Chore, holder_id: int, asked: int, again_ms: int | None, rest_ms: int
) -> None:
    """Drop a held chore or put it off, unless it has been asked for again meanwhile.

    Either way, it may not run before `rest_ms`.
    """
    held, same = (_is(chore), chores.c.holder_id == holder_id), chores.c.asked == asked
    if again_ms is None and tx.execute(delete(chores).where(*held, same)).rowcount:
        return
    due_ms = case((same, again_ms or 0), else_=chores.c.due_ms)
    release = update(chores).where(*held).values(holder_id=0, held_until_ms=rest_ms, due_ms=due_ms)
    for next_ms in tx.scalars(release.returning(chores.c.due_ms)).all():
        tx.asked.append(Due(chore, max(next_ms, rest_ms), is_stored=True))
