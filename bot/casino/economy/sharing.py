"""The bot posts on someone's behalf only where they could post, and not often."""

from contextlib import suppress

from bot.casino import access
from bot.casino.economy import records
from bot.casino.economy.records import Play
from bot.casino.markup import countdown
from bot.casino.requests import RefusedError, Request
from bot.casino.table import state, taps
from bot.store import cooldowns, history, tables
from bot.store.transaction import Transaction
from game.errors import SnapshotError
from game.words import phrase

_USER_MS, _CHANNEL_MS = 60_000, 15_000
_SERVER_MS, _SERVER_BURST = 2_000, 10


def take_turn(tx: Transaction, request: Request) -> None:
    """Count one post against the user's, the channel's and the server's allowance, or refuse."""
    access.check_not_banned(tx, request)
    if not request.may_speak:
        raise RefusedError(phrase("You can share only where you can send messages."))
    place, now_ms = request.place, request.now_ms
    waits = [
        cooldowns.take(tx, f"shares by {request.user_id}", now_ms, _USER_MS),
        cooldowns.take(tx, f"shares in {place.channel_id}", now_ms, _CHANNEL_MS),
        cooldowns.take(tx, f"shares across {place.guild_id}", now_ms, _SERVER_MS, _SERVER_BURST),
    ]
    if until_ms := max(filter(None, waits), default=0):
        raise RefusedError(
            phrase(
                "Sharing is limited, to keep the chat calm. Try again {when}.",
                when=countdown(until_ms),
            )
        )


def share_round(tx: Transaction, request: Request, table_id: int, number: int) -> tuple[Play, bool]:
    """Return a round to post, and whether that opens a solo shoe to others."""
    play, row = (
        records.own_play(tx, request, table_id, number),
        tables.get(tx, table_id, lock=False),
    )
    if row and row.is_solo and request.message_id:
        with suppress(SnapshotError):  # Share takes the place of the last of the moves
            taps.check_none_just_now(
                state.load(row),
                request,
                taps.Under.THIRD_MOVE,
                taps.Under.LATER_MOVE,
                taps.Under.INSURANCE,
            )
    take_turn(tx, request)
    if is_solo := bool(row and row.is_solo):
        history.note_shared(tx, table_id, number)
    return play, is_solo
