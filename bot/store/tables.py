"""Rows of the `tables` table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, select, true, update

from bot.store.aliases import alias
from bot.store.schema import tables
from bot.store.transaction import Sql, Transaction, insert_new

STRAY_LEASE_MS = 60_000  # one that ends later than this was taken by a clock that was wrong
# A table has the id of the interaction that opened it. An event's tables are numbered from here.
FIRST_OWN_ID = 1 << 62
_DISCORD_EPOCH_MS = 1_420_070_400_000


@dataclass(slots=True)
class TableRow:
    id: int
    guild_id: int
    channel_id: int  # its own id while it has none
    locale: str = "en-US"
    host_id: int | None = None  # whose solo table or thread it is
    parent_id: int | None = None  # of its thread; its own id if a feature deals it to one player
    version: int = 0
    shown_version: int = 0
    writer_id: int = 0  # the process that may edit the message, until `writer_until_ms`
    writer_until_ms: int = 0
    message_id: int | None = None
    deadline_ms: int | None = None
    closed_ms: int | None = None
    idle: bool = True
    state: str = ""

    @property
    def has_channel(self) -> bool:
        return self.channel_id != self.id

    def advance(self) -> None:
        """Count a change. With no channel, there is no message to bring up to date."""
        self.version += 1
        self.shown_version = self.shown_version if self.has_channel else self.version

    @property
    def is_solo(self) -> bool:
        """Whether it is one player's, and shown only in answers to them."""
        return self.host_id is not None and self.parent_id in (None, self.id)


class Deadline(NamedTuple):
    table_id: int
    guild_id: int
    at_ms: int


def first_id_at(at_ms: int) -> int:
    """Return the lowest id that Discord gives anything at this time."""
    return (at_ms - _DISCORD_EPOCH_MS) << 22


def shard_of(guild_id: int, shard_count: int) -> int:
    return (guild_id >> 22) % shard_count


class Shards(NamedTuple):
    """The servers that one process answers for."""

    total: int = 1
    ids: Sequence[int] | None = None

    def own(self, guild_id: int) -> bool:
        return self.ids is None or shard_of(guild_id, self.total) in self.ids


_COLUMNS = [field.name for field in fields(TableRow)]
_CHANGING = _COLUMNS[_COLUMNS.index("version") :]
_OPEN = tables.c.closed_ms.is_(None)
SOLO = tables.c.host_id.is_not(None) & (
    func.coalesce(tables.c.parent_id, tables.c.id) == tables.c.id
)
_ROWS = select(*tables.c[tuple(_COLUMNS)])
_BY_ID = f"SELECT {', '.join(_COLUMNS)} FROM tables WHERE id = :id"
_READ, _LOCK = Sql(_BY_ID), Sql(f"{_BY_ID} FOR UPDATE")
_CHANGE = Sql.update("tables", _CHANGING, ["id"])
_NOTE_SHOWN = Sql(
    "UPDATE tables SET message_id = :message, shown_version = :version "
    "WHERE id = :id AND coalesce(message_id, 0) <= :message"
)
_IN_CHANNEL = select(tables.c.id).where(tables.c.channel_id == bindparam("key"), _OPEN)


def get(tx: Transaction, table_id: int, *, lock: bool) -> TableRow | None:
    rows = tx.rows(_LOCK if lock else _READ, {"id": table_id})
    return TableRow(*rows[0]) if rows else None


def get_open(tx: Transaction, table_id: int, *, lock: bool) -> TableRow | None:
    """Return a table unless it has closed, as it may have while its lock was waited for."""
    row = get(tx, table_id, lock=lock)
    return row if row and row.closed_ms is None else None


def open_in_channel(tx: Transaction, channel_id: int) -> int | None:
    found: int | None = tx.scalar(_IN_CHANNEL, {"key": channel_id})
    return found


def solo_of(tx: Transaction, guild_id: int, user_id: int, *where: ColumnElement[bool]) -> list[int]:
    theirs = (
        tables.c.host_id == user_id,
        tables.c.guild_id == guild_id,
        tables.c.parent_id.is_(None),
    )
    return list(tx.scalars(select(tables.c.id).where(*theirs, *where)))


def open_solo(tx: Transaction, guild_id: int, user_id: int) -> int | None:
    return next(iter(solo_of(tx, guild_id, user_id, _OPEN)), None)


def solo_in_public(tx: Transaction, user_id: int, guild_id: int | None = None) -> list[int]:
    """Find a player's solo tables that have a public message, in one server or in all."""
    posted = tables.c.host_id == user_id, SOLO, tables.c.message_id.is_not(None)
    where = tables.c.guild_id == guild_id if guild_id else true()
    return list(tx.scalars(select(tables.c.id).where(*posted, where)))


def _hosted_threads(tx: Transaction, guild_id: int, user_id: int) -> ColumnElement[bool]:
    """Match a user's tables in threads, with those that `forget-me` has left under an alias."""
    hosts = user_id, alias(tx, 0, user_id)
    return tables.c.host_id.in_(hosts) & (tables.c.guild_id == guild_id) & ~SOLO


def threads_of(tx: Transaction, guild_id: int, user_id: int) -> list[int]:
    theirs = _hosted_threads(tx, guild_id, user_id)
    return list(tx.scalars(select(tables.c.channel_id).where(theirs, _OPEN)))


def threads_closed_since(tx: Transaction, guild_id: int, user_id: int, since_ms: int) -> list[int]:
    """Return when each closed, latest first. Only one whose thread was made for it counts."""
    theirs = _hosted_threads(tx, guild_id, user_id), tables.c.channel_id > tables.c.id
    query = select(tables.c.closed_ms).where(*theirs, tables.c.closed_ms > since_ms)
    return list(tx.scalars(query.order_by(tables.c.closed_ms.desc())))


def open_under(tx: Transaction, channel_id: int, most: int) -> list[TableRow]:
    """Find the newest tables of a channel and its threads."""
    under = ((tables.c.channel_id == channel_id) & _OPEN) | (
        (tables.c.parent_id == channel_id) & _OPEN
    )
    rows = tx.execute(_ROWS.where(under).order_by(tables.c.id.desc()).limit(most))
    return [TableRow(*row) for row in rows]


def move(tx: Transaction, table_id: int, channel_id: int) -> None:
    tx.execute(update(tables).where(tables.c.id == table_id).values(channel_id=channel_id))


def shared_in(tx: Transaction, guild_id: int) -> list[int]:
    return list(tx.scalars(select(tables.c.id).where(tables.c.guild_id == guild_id, _OPEN, ~SOLO)))


def open_in(tx: Transaction, guild_id: int, channel_id: int | None) -> list[int]:
    """Find the open tables of one channel, or with None of a whole server."""
    place = tables.c.channel_id == channel_id if channel_id else tables.c.guild_id == guild_id
    return list(tx.scalars(select(tables.c.id).where(place, _OPEN)))


def all_open(tx: Transaction) -> Iterator[TableRow]:
    return (TableRow(*row) for row in tx.execute(_ROWS.where(_OPEN)))


def create(tx: Transaction, row: TableRow) -> bool:
    """Add a table unless its channel has an open one."""
    return insert_new(tx, tables, {name: getattr(row, name) for name in _COLUMNS})


def save(tx: Transaction, row: TableRow) -> None:
    tx.send(_CHANGE, {name: getattr(row, name) for name in ("id", *_CHANGING)})


def note_shown(tx: Transaction, shown: Mapping[int, tuple[int, int]]) -> None:
    """Record, for each table, the message that shows it and the version shown."""
    for table_id, (message_id, version) in sorted(shown.items()):
        tx.send(_NOTE_SHOWN, {"id": table_id, "message": message_id, "version": version})


def on_shards(
    shards: Shards, guild_id: ColumnElement[int] = tables.c.guild_id
) -> ColumnElement[bool]:
    if shards.ids is None:
        return true()
    return (guild_id // (1 << 22) % shards.total).in_(shards.ids)


def count_open(tx: Transaction, shards: Shards) -> int:
    return (
        tx.scalar(select(func.count()).select_from(tables).where(_OPEN, ~SOLO, on_shards(shards)))
        or 0
    )


def _deadlines(tx: Transaction, shards: Shards, which: ColumnElement[bool]) -> list[Deadline]:
    query = select(tables.c.id, tables.c.guild_id, tables.c.deadline_ms)
    return [Deadline(*row) for row in tx.execute(query.where(which, on_shards(shards)))]


def deadlines_before(tx: Transaction, shards: Shards, time_ms: int) -> list[Deadline]:
    return _deadlines(tx, shards, tables.c.deadline_ms <= time_ms)


def deadlines_after(tx: Transaction, shards: Shards, time_ms: int, idle_ms: int) -> list[Deadline]:
    """Find those past one time, or for an idle table past another, later one."""
    deadline = tables.c.deadline_ms
    return _deadlines(tx, shards, (deadline > time_ms) & (~tables.c.idle | (deadline > idle_ms)))


def left_behind(tx: Transaction, shards: Shards, writer: int, now_ms: int) -> dict[int, int]:
    """Find the versions that are not known to be shown, but for those `writer` is busy with."""
    behind = select(tables.c.id, tables.c.version).where(
        tables.c.shown_version < tables.c.version, on_shards(shards)
    )
    unattended = (tables.c.writer_id != writer) | ~tables.c.writer_until_ms.between(
        now_ms + 1, now_ms + STRAY_LEASE_MS
    )
    return {row.id: row.version for row in tx.execute(behind.where(unattended))}


def postpone_idle(tx: Transaction, shards: Shards, overdue_ms: int, until_ms: int) -> None:
    overdue = update(tables).where(
        tables.c.idle, tables.c.deadline_ms <= overdue_ms, on_shards(shards)
    )
    tx.execute(overdue.values(deadline_ms=until_ms))


def release_leases(tx: Transaction, writer_id: int, now_ms: int) -> None:
    held = tables.c.writer_id == writer_id, tables.c.writer_until_ms > now_ms, _OPEN
    tx.execute(update(tables).where(*held).values(writer_until_ms=0))
