"""When players could last be heard, so that the bot's own faults cost nobody a turn."""

from bot.clock import now_ms
from bot.store.tables import shard_of

_GRACE_MS = 2_000  # a player gets at least this long after an outage


class Health:
    def __init__(self, shard_count: int) -> None:
        self._shard_count = shard_count
        self._connected_ms: dict[int, int] = {}  # since when, for each shard that is up
        self._outage_ms = 0  # when the database last turned something away

    def note_outage(self) -> None:
        self._outage_ms = now_ms()

    def note_connected(self, shard_id: int, shard_count: int) -> None:
        self._shard_count, self._connected_ms[shard_id] = shard_count, now_ms()

    def note_disconnected(self, shard_id: int) -> None:
        self._connected_ms.pop(shard_id, None)

    def could_be_met(self, guild_id: int, deadline_ms: int) -> bool:
        connected_ms = self._connected_ms.get(shard_of(guild_id, self._shard_count), deadline_ms)
        return deadline_ms > max(connected_ms, self._outage_ms) + _GRACE_MS
