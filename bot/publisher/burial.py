"""How deep a table lies in its chat. Messages are only counted, never read."""

from bot.clock import now_ms

_MESSAGES = 8
_REST_MS = 15_000


class Burial:
    def __init__(self) -> None:
        self._depth = 0
        self._lifted_ms = 0

    def deepen(self) -> None:
        self._depth += 1

    @property
    def calls_for_a_repost(self) -> bool:
        rested = abs(now_ms() - self._lifted_ms) >= _REST_MS
        return rested and self._depth >= _MESSAGES

    def lift(self) -> None:
        self._depth, self._lifted_ms = 0, now_ms()
