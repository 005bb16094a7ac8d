"""What a failed call to Discord means. An unknown error degrades: picture to text, edit to post."""

from enum import Enum, auto

import aiohttp
import discord

CALL_TIMEOUT_S = 10  # a call that Discord never answers holds its table up for this long
NETWORK_ERRORS = (aiohttp.ClientError, OSError)
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, *NETWORK_ERRORS)
RETRY_AFTER_S = (0.5, 1, 2, 4, 8, 16)  # the last repeats for as long as an outage lasts
TOO_OLD_TO_EDIT = 30046
_CHANNEL_GONE = (10003, 10004)
_NEEDS_NEW_MESSAGE = (10008, TOO_OLD_TO_EDIT, 50083)  # deleted, or in an archived thread
_NO_ACCESS = 50001
ALREADY_ANSWERED = 40060
ANSWERED_ELSEWHERE = (10062, ALREADY_ANSWERED)
_MOST_QUICK_TRIES = 6


class Remedy(Enum):
    CLOSE_TABLE = auto()
    POST_ANEW = auto()
    TRY_A_POST = auto()  # and if that fails too, the old message goes on
    DROP_PICTURE = auto()
    WAIT = auto()
    GIVE_UP = auto()  # until the next click or change: refused requests count towards a ban


def describe(error: BaseException) -> str:
    # A network error's text can hold a URL, and with it an interaction's token.
    return type(error).__name__ if isinstance(error, NETWORK_ERRORS) else str(error)[:200]


def is_outage(error: Exception) -> bool:
    """Whether the same request may well work later."""
    status = getattr(error, "status", 500)
    return status == 429 or status >= 500


def remedy(error: Exception, failures: int, *, with_picture: bool, may_post: bool) -> Remedy:
    """`may_post` says that it was an edit that failed, of a table still open."""
    code, quick = getattr(error, "code", 0), failures <= _MOST_QUICK_TRIES
    if code in _CHANNEL_GONE:
        return Remedy.CLOSE_TABLE
    if code in _NEEDS_NEW_MESSAGE and may_post:
        return Remedy.POST_ANEW
    if code in _NEEDS_NEW_MESSAGE or code == _NO_ACCESS:
        return Remedy.WAIT if code == TOO_OLD_TO_EDIT else Remedy.GIVE_UP
    if isinstance(error, discord.RateLimited):  # no fault of the picture's
        return Remedy.WAIT
    if code in ANSWERED_ELSEWHERE or (is_outage(error) and failures < 2):
        return Remedy.WAIT
    if with_picture:
        return Remedy.DROP_PICTURE
    if is_outage(error):
        return Remedy.WAIT
    return Remedy.TRY_A_POST if may_post and quick else Remedy.GIVE_UP


def delay_s(error: Exception, failures: int) -> float:
    return getattr(error, "retry_after", RETRY_AFTER_S[min(failures, len(RETRY_AFTER_S)) - 1])
