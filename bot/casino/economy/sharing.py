"""The bot posts on someone's behalf only where they could post, and not often."""

from bot.casino import access
from bot.casino.markup import countdown
from bot.casino.requests import RefusedError, Request
from bot.store import cooldowns
from bot.store.transaction import Transaction
from game.words import phrase

_USER_MS, _CHANNEL_MS = 60_000, 15_000


def take_turn(tx: Transaction, request: Request) -> None:
    access.check_not_banned(tx, request)
    if not request.may_speak:
        raise RefusedError(phrase("You can share only where you can send messages."))
    limits = {request.user_id: _USER_MS, request.place.channel_id: _CHANNEL_MS}
    waits = [cooldowns.begin(tx, owner, request.now_ms, length) for owner, length in limits.items()]
    if until_ms := max(filter(None, waits), default=0):
        raise RefusedError(
            phrase(
                "Sharing is limited, to keep the chat calm. Try again {when}.",
                when=countdown(until_ms),
            )
        )
