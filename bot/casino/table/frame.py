"""One committed moment of a table, holding only what may be shown."""

import secrets
from dataclasses import dataclass

from bot.casino.settings import Options
from bot.casino.table.table import Closed, Table, Wait
from bot.casino.table.tournament import Standing
from bot.store.tables import TableRow
from game.view import GameView

# Two processes overlap in a deploy. Only the one that holds a table's lease edits its message.
LEASE_MS = 4_000
THIS_PROCESS = secrets.randbits(62)


@dataclass(frozen=True, slots=True)
class Scene:
    game: GameView
    options: Options
    rounds: int | None  # of a tournament
    container: str
    waiting_for: Wait
    names: dict[int, tuple[str, str]]  # display name and handle
    standings: tuple[Standing, ...]  # of a tournament that has closed
    contested: bool  # by more than one player
    can_attach: bool

    @staticmethod
    def of(table: Table, money: dict[int, int]) -> "Scene":
        finished = table.tournament if table.closed else None
        return Scene(
            game=table.game.view(),
            options=table.options,
            rounds=table.rounds,
            container=table.game.dealer.container_name,
            waiting_for=table.waiting_for[0],
            names={user_id: (guest.name, guest.handle) for user_id, guest in table.guests.items()},
            standings=finished.standings(money) if finished else (),
            contested=bool(finished and finished.contested),
            can_attach=table.can_attach,
        )


@dataclass(frozen=True, slots=True)
class Frame:
    table_id: int
    guild_id: int
    channel_id: int
    locale: str
    message_id: int | None
    version: int
    shown_version: int
    deadline_ms: int | None
    ours: bool  # whether this process holds the lease
    lease_ends_ms: int
    closed: Closed | None
    scene: Scene | None  # None once the state is unreadable or erased

    @staticmethod
    def of(row: TableRow, closed: Closed | None, scene: Scene | None) -> "Frame":
        return Frame(
            table_id=row.id,
            guild_id=row.guild_id,
            channel_id=row.channel_id,
            locale=row.locale,
            message_id=row.message_id,
            version=row.version,
            shown_version=row.shown_version,
            deadline_ms=row.deadline_ms,
            ours=row.writer_id == THIS_PROCESS,
            lease_ends_ms=row.writer_until_ms,
            closed=closed,
            scene=scene,
        )


def take_lease(row: TableRow, now_ms: int) -> None:
    if row.writer_id == THIS_PROCESS or row.writer_until_ms <= now_ms:
        row.writer_id, row.writer_until_ms = (
            THIS_PROCESS,
            max(now_ms + LEASE_MS, row.writer_until_ms),
        )
