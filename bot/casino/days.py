"""A server's own days, which begin at midnight in its time zone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

_DAY_ZERO = date(1970, 1, 1)


def number(zone: ZoneInfo, at_ms: int) -> int:
    """Count the days from 1970 to the date that it is in this zone."""
    return (datetime.fromtimestamp(at_ms // 1000, zone).date() - _DAY_ZERO).days


def ends_ms(zone: ZoneInfo, day: int) -> int:
    """Say when a day ends. With daylight saving it may last 23 hours, or 25."""
    midnight = datetime.combine(_DAY_ZERO + timedelta(days=day + 1), time(), zone)
    return int(midnight.timestamp()) * 1000
