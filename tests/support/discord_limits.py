"""The loopback Discord's rate limits: a bucket for each route, and one limit for the whole bot.

The headers and the global limit are those of Discord's developer documentation. It publishes no
route's limit, so these are the figures that bot authors report, or else cautious guesses.
"""

import math
import time
from collections import Counter
from dataclasses import dataclass

GLOBAL_PER_SECOND = 50
EXEMPT = {"callback", "followup", "token_edit", "token_get", "token_delete", "download"}
# So many requests in so many seconds, for each channel, server or interaction token.
_LIMITS = {
    **dict.fromkeys(["post", "edit"], (5, 5)),
    **dict.fromkeys(["delete", "member"], (5, 1)),
    **dict.fromkeys(["followup", "token_edit", "token_get", "token_delete"], (5, 2)),
    **dict.fromkeys(["threads", "thread_member", "archive", "role"], (10, 10)),
    "new_thread": (50, 300),
}


class TooManyError(Exception):
    def __init__(self, retry_after, headers):
        is_global = "X-RateLimit-Global" in headers
        self.body = {"message": "You are being rate limited.", "global": is_global}
        self.body["retry_after"] = round(retry_after, 3)
        self.headers = headers | {
            "Retry-After": str(math.ceil(retry_after)),
            "X-RateLimit-Scope": "global" if is_global else "user",
        }


@dataclass
class _Window:
    ends: float = 0
    used: int = 0

    def take(self, limit, seconds, now):
        """Count a request, and say whether there was room for it."""
        if now >= self.ends:
            self.ends, self.used = now + seconds, 0
        self.used += 1
        return self.used <= limit


class RateLimits:
    def __init__(self):
        self.refused = Counter()  # by route, or "global"
        self._global, self._buckets = _Window(), {}

    def spring_global(self, seconds):
        """Refuse every call with the bot's token for a while."""
        self._global = _Window(time.monotonic() + seconds, GLOBAL_PER_SECOND)

    def take(self, route, owner):
        """Return a request's headers, or raise its 429."""
        now = time.monotonic()
        if route not in EXEMPT and not self._global.take(GLOBAL_PER_SECOND, 1, now):
            self.refused["global"] += 1
            raise TooManyError(self._global.ends - now, {"X-RateLimit-Global": "true"})
        if route not in _LIMITS:
            return {}
        limit, seconds = _LIMITS[route]
        bucket = self._buckets.setdefault((route, owner), _Window())
        allowed, left_s = bucket.take(limit, seconds, now), bucket.ends - now
        headers = {
            "X-RateLimit-Bucket": route,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(limit - bucket.used, 0)),
            "X-RateLimit-Reset": f"{time.time() + left_s:.3f}",
            "X-RateLimit-Reset-After": f"{left_s:.3f}",
        }
        if not allowed:
            self.refused[route] += 1
            raise TooManyError(left_s, headers)
        return headers
