from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.casino import days

HOUR_MS = 3_600_000


@pytest.mark.parametrize(
    ("name", "month", "day", "hours"),
    [
        ("UTC", 3, 29, 24),
        ("Europe/Berlin", 3, 29, 23),
        ("Europe/Berlin", 10, 25, 25),
        ("America/Santiago", 9, 6, 23),  # which has no midnight
        ("America/Havana", 11, 1, 25),  # which has two
    ],
)
def test_a_day_runs_from_one_midnight_to_the_next(name, month, day, hours):
    zone = ZoneInfo(name)
    today = days.number(zone, int(datetime(2026, month, day, 15, tzinfo=UTC).timestamp()) * 1000)
    begins, ends = days.ends_ms(zone, today - 1), days.ends_ms(zone, today)
    assert ends - begins == hours * HOUR_MS
    around = [days.number(zone, at_ms) - today for at_ms in (begins - 1, begins, ends - 1, ends)]
    assert around == [-1, 0, 0, 1]
