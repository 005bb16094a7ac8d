"""Whether a run of days still stands. A day on which the bot was down is no missed day."""

from zoneinfo import ZoneInfo

from bot.casino import days
from bot.store import uptimes
from bot.store.transaction import Transaction

_OUTAGE_MS = 2 * 3_600_000  # the bot notes that it is running only once an hour


def is_unbroken(tx: Transaction, zone: ZoneInfo, last_day: int, today: int) -> bool:
    """Say whether a streak that was last kept up on `last_day` can carry on today."""
    return all(
        uptimes.down_ms(tx, days.ends_ms(zone, day - 1), days.ends_ms(zone, day)) >= _OUTAGE_MS
        for day in range(last_day + 1, today)
    )


def note_running(tx: Transaction, now_ms: int) -> None:
    uptimes.note_running(tx, now_ms, _OUTAGE_MS)
