"""Small pieces of wording that several messages share."""

from collections.abc import Iterable

from game import CHIP, Card, Outcome
from game.money import format_chips
from game.view import HandView

_SCALES = (("T", 10**12), ("B", 10**9), ("M", 10**6), ("k", 10**3))


def cards(held: Iterable[Card], *, hole: bool = False) -> str:
    # Outside inline code a suit turns into a dark emoji on a dark ground.
    return f"`{' '.join(map(str, held))}{' ??' * hole}`"


def short_chips(amount: int, *, signed: bool = False) -> str:
    """Write large amounts roughly, such as `1.25M`."""
    chips = abs(amount) // CHIP
    if chips < 100_000:
        return format_chips(amount, signed=signed)
    unit, scale = next((unit, scale) for unit, scale in _SCALES if chips >= scale)
    sign = "-" if amount < 0 else "+" * signed
    return sign + str(chips / scale)[:4].rstrip(".") + unit


def outcome(hand: HandView) -> str:
    return "Win" if hand.outcome is Outcome.BLACKJACK else str(hand.outcome).capitalize()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def duration(seconds: int) -> str:
    return f"{seconds} s" if seconds % 60 else count(seconds // 60, "minute")


def mentions(user_ids: Iterable[int]) -> str:
    return ", ".join(f"<@{user_id}>" for user_id in user_ids)
