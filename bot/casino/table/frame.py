"""One committed moment of a table, holding only what may be shown."""

import secrets
from dataclasses import dataclass, replace

from bot.casino.table.scene import Scene
from bot.casino.table.status import Closed
from bot.store.tables import STRAY_LEASE_MS, TableRow

# Two processes overlap in a deploy. Only the one that holds a table's lease edits its message.
LEASE_MS = 4_000
THIS_PROCESS = secrets.randbits(62)


@dataclass(frozen=True, slots=True)
class Frame:
    table_id: int
    guild_id: int
    channel_id: int
    has_channel: bool
    solo: bool
    locale: str
    message_id: int | None
    version: int
    shown_version: int
    deadline_ms: int | None
    ours: bool  # whether this process holds the lease
    lease_ends_ms: int
    closed: Closed | None
    scene: Scene | None  # None once the state is unreadable or erased
    round_ended: bool = False  # in the very commit that this shows

    def before_the_draws(self) -> "Frame | None":
        """Return what to show for a moment first, if the dealer has just had to draw."""
        scene = self.scene
        if self.round_ended and scene and len(scene.game.dealer.cards) > 2:
            return replace(self, closed=None, scene=scene.before_the_draws())
        return None

    @staticmethod
    def of(row: TableRow, closed: Closed | None, scene: Scene | None) -> "Frame":
        return Frame(
            table_id=row.id,
            guild_id=row.guild_id,
            channel_id=row.channel_id,
            has_channel=row.has_channel,
            solo=row.is_solo,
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
    if row.writer_until_ms > now_ms + STRAY_LEASE_MS:
        row.writer_until_ms = 0
    if row.writer_id == THIS_PROCESS or row.writer_until_ms <= now_ms:
        row.writer_id, row.writer_until_ms = (
            THIS_PROCESS,
            max(now_ms + LEASE_MS, row.writer_until_ms),
        )
