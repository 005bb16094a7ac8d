"""A channel's lobby, event and weekly series, each of which a chore keeps up to date."""

from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, delete, select, update

from bot.store import deletions
from bot.store.chores import Chore, Kind
from bot.store.deletions import Deletion
from bot.store.schema import panels, visits
from bot.store.transaction import Transaction, insert_new


@dataclass(slots=True)
class Panel:
    id: int
    kind: str  # of its chore
    guild_id: int
    channel_id: int
    locale: str
    state: str = ""
    closed_ms: int | None = None
    message_id: int = 0
    shown: int = 0  # a checksum of what that message says

    @property
    def chore(self) -> Chore:
        subject_id = self.channel_id if self.kind == Kind.LOBBY else self.id
        return Chore(Kind(self.kind), subject_id, self.guild_id)


def _all(tx: Transaction, *where: ColumnElement[bool], lock: bool) -> list[Panel]:
    query = select(panels).where(*where).order_by(panels.c.id)
    return [
        Panel(**row) for row in tx.execute(query.with_for_update() if lock else query).mappings()
    ]


def get(tx: Transaction, panel_id: int, *, lock: bool = False) -> Panel | None:
    return next(iter(_all(tx, panels.c.id == panel_id, lock=lock)), None)


def open_in(tx: Transaction, channel_id: int) -> list[Panel]:
    return _all(tx, panels.c.channel_id == channel_id, panels.c.closed_ms.is_(None), lock=False)


def open_of(tx: Transaction, channel_id: int, kind: Kind, *, lock: bool = False) -> Panel | None:
    which = panels.c.channel_id == channel_id, panels.c.kind == kind.value
    return next(iter(_all(tx, *which, panels.c.closed_ms.is_(None), lock=lock)), None)


def open_in_server(tx: Transaction, guild_id: int) -> list[Panel]:
    return _all(tx, panels.c.guild_id == guild_id, panels.c.closed_ms.is_(None), lock=False)


def lock_visited(tx: Transaction, user_id: int) -> list[Panel]:
    visited = select(visits.c.table_id).where(visits.c.user_id == user_id)
    return _all(tx, panels.c.id.in_(visited), lock=True)


def create(tx: Transaction, panel: Panel) -> bool:
    """Add a panel, unless its channel has an open one of its kind."""
    return insert_new(tx, panels, asdict(panel))


def save(tx: Transaction, panel: Panel) -> None:
    row = update(panels).where(panels.c.id == panel.id)
    tx.execute(row.values(state=panel.state, closed_ms=panel.closed_ms))


def note_shown(tx: Transaction, panel_id: int, message_id: int, shown: int) -> bool:
    row = update(panels).where(panels.c.id == panel_id)
    return tx.execute(row.values(message_id=message_id, shown=shown)).rowcount == 1


def take_down(tx: Transaction, panel: Panel) -> None:
    """Remove it, and have its message deleted."""
    gone = delete(panels).where(panels.c.id == panel.id).returning(panels.c.message_id)
    if message_id := tx.scalar(gone):
        deletions.add(tx, Deletion(message_id, 0, panel.guild_id, panel.channel_id))
    tx.execute(delete(visits).where(visits.c.table_id == panel.id))
