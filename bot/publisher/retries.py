"""What to do about a write that failed."""

from enum import Enum, auto

RETRY_AFTER_S = (0.5, 1, 2, 4, 8, 16, 32)
_CHANNEL_GONE = (10003, 10004)
_NEEDS_NEW_MESSAGE = (10008, 30046, 50083)  # deleted, too old to edit, in an archived thread
_PICTURE_REFUSED = (40005, 50013, 50035)
_ANSWERED_ELSEWHERE = (10062, 40060)


class Remedy(Enum):
    CLOSE_TABLE = auto()
    POST_ANEW = auto()
    DROP_PICTURE = auto()
    WAIT = auto()
    GIVE_UP = auto()  # until the next click or change: refused requests count towards a ban


def is_outage(error: Exception) -> bool:
    """Whether the same request may well work later."""
    status = getattr(error, "status", 500)
    return status == 429 or status >= 500


def remedy(error: Exception, failures: int, *, with_picture: bool, may_post: bool) -> Remedy:
    code = getattr(error, "code", 0)
    if code in _CHANNEL_GONE:
        return Remedy.CLOSE_TABLE
    if failures > len(RETRY_AFTER_S):
        return Remedy.GIVE_UP
    if code in _NEEDS_NEW_MESSAGE and may_post:
        return Remedy.POST_ANEW
    if code in _PICTURE_REFUSED and with_picture:
        return Remedy.DROP_PICTURE
    if is_outage(error) or code in _ANSWERED_ELSEWHERE:
        return Remedy.WAIT
    return Remedy.GIVE_UP


def delay_s(error: Exception, failures: int) -> float:
    return getattr(error, "retry_after", RETRY_AFTER_S[failures - 1])
