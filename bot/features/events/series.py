"""An event that repeats each week by the server's clock, stored as a panel with no message."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.casino import audit_log, days, settings
from bot.casino.audit_log import Act, Details
from bot.casino.requests import RefusedError, Request
from bot.features.events import event as events
from bot.features.events.event import Stage, Terms
from bot.store import chores, panels
from bot.store.chores import Kind
from bot.store.panels import Panel
from bot.store.tables import first_id_at
from bot.store.transaction import Transaction
from game import stored
from game.words import phrase

SIGN_UP_MS = 86_400_000
MOST_UNJOINED = 3
_CHANNEL_BUSY_MS = 600_000  # between looks at a channel that has another event
_TIME = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))? ?(?:([ap])\.?m\.?|h)?", re.ASCII)


@dataclass(slots=True)
class Series:
    terms: Terms
    weekday: int  # Monday is 0
    minute: int  # of the day
    last_day: int = 0  # of its latest event, so that a change of zone cannot repeat a week
    unjoined: int = 0  # events in a row

    @property
    def is_paused(self) -> bool:
        return self.unjoined >= MOST_UNJOINED

    @property
    def time_of_day(self) -> time:
        return time(*divmod(self.minute, 60))

    def next_start(self, zone: ZoneInfo, now_ms: int) -> tuple[int, int]:
        """Return the day and the instant of the first event that is still to be opened.

        A time that daylight saving skips comes an hour later, and one that it repeats comes once.
        """
        number = max(days.number(zone, now_ms), self.last_day + 1)
        while True:
            day = date(1970, 1, 1) + timedelta(days=number)
            start_ms = int(datetime.combine(day, self.time_of_day, zone).timestamp()) * 1000
            if day.weekday() == self.weekday and start_ms > now_ms:
                return number, start_ms
            number += 1


FORMAT = stored.Format(Series)


def minute_of(typed: str) -> int:
    """Read a time of day, such as `20:00`, `20h30` or `8 pm`."""
    if found := _TIME.fullmatch(unicodedata.normalize("NFKC", typed).strip().lower()):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and half and 1 <= hour <= 12:
            return (hour % 12 + (12 if half == "p" else 0)) * 60 + minute
        if minute < 60 and not half and hour < 24:
            return hour * 60 + minute
    raise RefusedError(phrase("That isn't a time of day. Try `20:00` or `8:30 pm`."))


@contextmanager
def _changing(tx: Transaction, panel: Panel) -> Iterator[Series]:
    series = FORMAT.from_text(panel.state)
    yield series
    panel.state = FORMAT.to_text(series)
    panels.save(tx, panel)


def begin(tx: Transaction, request: Request, series: Series) -> Panel:
    """Give this channel a weekly event, in place of any that it has."""
    events.check_may_host(tx, request)
    place, locale = request.place, settings.public_locale(tx, request)
    server = settings.of_server(tx, place.guild_id)
    series.terms.event(server, due_ms=0, timed=True)  # which refuses terms that cannot be played
    series.last_day = _clear(tx, place.channel_id)
    where = place.guild_id, place.channel_id
    panel = Panel(request.id, Kind.SERIES.value, *where, locale, FORMAT.to_text(series))
    if not panels.create(tx, panel):  # another manager was an instant quicker
        raise RefusedError(phrase("That took me too long. Please click again."))
    open_if_due(tx, panel.id, request.now_ms)
    chores.ask(tx, panel.chore)
    audit_log.record(tx, request, Details(Act.SERIES, channel_id=place.channel_id))
    return panel


def stop(tx: Transaction, request: Request) -> None:
    channel_id = _here(tx, request).channel_id
    _clear(tx, channel_id)
    audit_log.record(tx, request, Details(Act.NO_SERIES, channel_id=channel_id))


def resume(tx: Transaction, request: Request) -> None:
    events.check_may_host(tx, request)
    with _changing(tx, panel := _here(tx, request, lock=True)) as series:
        if series.is_paused:
            series.unjoined = 0
            audit_log.record(tx, request, Details(Act.SERIES, channel_id=panel.channel_id))
    open_if_due(tx, panel.id, request.now_ms)
    chores.ask(tx, panel.chore)


def _here(tx: Transaction, request: Request, *, lock: bool = False) -> Panel:
    if panel := panels.open_of(tx, request.place.channel_id, Kind.SERIES, lock=lock):
        return panel
    raise RefusedError(phrase("This channel has no weekly event."))


def _clear(tx: Transaction, channel_id: int) -> int:
    """Remove a channel's series, with its coming event unless someone has signed up for that.

    Return the day of an event that stays, or else 0.
    """
    coming = panels.open_of(tx, channel_id, Kind.EVENT, lock=True)  # events are locked first
    if not (old := panels.open_of(tx, channel_id, Kind.SERIES, lock=True)):
        return 0
    panels.take_down(tx, old)
    if not coming or not (event := events.FORMAT.from_text(coming.state)).series_id:
        return 0
    if event.stage is Stage.SIGN_UP and not event.entrants:
        panels.take_down(tx, coming)
        return 0
    return FORMAT.from_text(old.state).last_day


def open_if_due(tx: Transaction, series_id: int, now_ms: int) -> int | None:
    """Open sign-ups if it is time, and say when to look again. A week that has passed is gone."""
    if not (panel := panels.get(tx, series_id, lock=True)):
        return None
    server = settings.of_server(tx, panel.guild_id)
    with _changing(tx, panel) as series:
        if series.is_paused:
            return None
        day, start_ms = series.next_start(server.zone, now_ms)
        if now_ms < start_ms - SIGN_UP_MS:
            return start_ms - SIGN_UP_MS
        event = series.terms.event(server, due_ms=start_ms, timed=True)
        event.series_id = series_id
        # Made as Discord makes an id, since the event's threads are looked for among later ones.
        event_id = first_id_at(now_ms) | secrets.randbits(22)
        where, locale = (panel.guild_id, panel.channel_id), server.language or panel.locale
        if not events.post(tx, event, event_id, *where, locale):
            return now_ms + _CHANNEL_BUSY_MS
        series.last_day = day
        return series.next_start(server.zone, now_ms)[1] - SIGN_UP_MS


def note_turnout(tx: Transaction, series_id: int, now_ms: int, *, anyone: bool) -> None:
    if not (panel := panels.get(tx, series_id, lock=True)):
        return
    with _changing(tx, panel) as series:
        series.unjoined = 0 if anyone else series.unjoined + 1
    if series.unjoined == MOST_UNJOINED:
        paused = Details(Act.SERIES_PAUSED, channel_id=panel.channel_id)
        audit_log.record_own(tx, panel.guild_id, now_ms, panel.locale, paused)
