"""Since when players could be heard, so that the bot's own faults cost nobody a turn."""

from collections.abc import Hashable, Iterable

from bot.clock import now_ms
from bot.store.tables import shard_of

DATABASE, API = "database", "api"  # the other parts are shards, by number


class Health:
    def __init__(self, shard_count: int) -> None:
        self.shard_count = shard_count
        self._up_since_ms: dict[Hashable, int] = {DATABASE: 0, API: 0}

    def note(self, part: Hashable, *, up: bool) -> None:
        if not up:
            self._up_since_ms.pop(part, None)
        elif part not in self._up_since_ms:
            self._up_since_ms[part] = now_ms()

    def are_up(self, parts: Iterable[Hashable]) -> bool:
        return all(part in self._up_since_ms for part in parts)

    def shard_of(self, guild_id: int) -> int:
        return shard_of(guild_id, self.shard_count)

    def playable_since(self, guild_id: int, now: int) -> int:
        """When the last outage that touched this server ended, or `now` while one lasts."""
        parts = DATABASE, API, self.shard_of(guild_id)
        for part in parts:
            if self._up_since_ms.get(part, 0) > now:  # the clock has stepped back
                self._up_since_ms[part] = now
        return max(self._up_since_ms.get(part, now) for part in parts)
