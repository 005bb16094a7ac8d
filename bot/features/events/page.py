"""A manager's page: one channel's event and weekly event, and what can be done about them."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.casino import access, settings
from bot.casino.markup import channels, countdown, date
from bot.casino.requests import Request
from bot.casino.settings import Settings
from bot.features.events import event as events
from bot.features.events import series as weekly
from bot.features.events.event import Stage, link_to
from bot.features.events.series import Series
from bot.features.events.words import WEEKDAYS
from bot.ids import Action, Offer
from bot.interactions import channel_pages
from bot.interactions.call import Call
from bot.store import panels
from bot.store.chores import Kind
from bot.store.panels import Panel
from bot.store.transaction import Transaction
from game.words import Chips, Phrase, phrase


class PageAction(StrEnum):
    """Each id holds a channel."""

    ASK_EVENT = "ask-event"
    NEW_EVENT = "new-event"  # the form that ASK_EVENT opens
    ASK_SERIES = "ask-series"
    SET_SERIES = "set-series"  # likewise
    RESUME_SERIES = "resume-series"
    STOP_SERIES = "stop-series"


class Programme(NamedTuple):
    server: Settings
    event: Panel | None
    series: Series | None
    other_channel_ids: list[int]


def programme(tx: Transaction, request: Request, channel_id: int) -> Programme:
    guild_id = request.place.guild_id
    found = [each for each in panels.open_in_server(tx, guild_id) if each.kind != Kind.LOBBY]
    here = {each.kind: each for each in found if each.channel_id == channel_id}
    series = here.get(Kind.SERIES)
    return Programme(
        settings.of_server(tx, guild_id),
        here.get(Kind.EVENT),
        weekly.FORMAT.from_text(series.state) if series else None,
        [each.channel_id for each in found if each.channel_id != channel_id],
    )


async def show(call: Call, channel_id: int, *news: Phrase) -> None:
    now = await call.read(programme, channel_id)
    lines = [phrase("## Events in {channel}", channel=channels([channel_id])), *news]
    lines.append(_event_line(now.event))
    channel = channel_pages.visible(call, channel_id)
    for_play = not channel or access.is_for_play(now.server, channel_id, channel.category_id)
    if now.series:
        lines += _series_lines(now.series, now.server, call.request.now_ms, for_play=for_play)
    rows = [_event_button(now.event, channel_id)], list(_series_buttons(now.series, channel_id))
    await channel_pages.show(call, Action.EVENTS_PAGE, lines, rows, others=now.other_channel_ids)


def _event_line(panel: Panel | None) -> Phrase:
    if not panel:
        return phrase(
            "No event is on right now. An event is a tournament for up to 49, with heats in "
            "threads and a final."
        )
    event, link = events.FORMAT.from_text(panel.state), link_to(panel)
    if event.stage is not Stage.SIGN_UP:
        return phrase("An event is being played: {link}", link=link)
    if event.timed:
        when = countdown(event.due_ms)
        return phrase(
            "An event is open for sign-ups, and starts {when}: {link}", when=when, link=link
        )
    return phrase("An event is open for sign-ups until you tap **Start** on it: {link}", link=link)


def _series_lines(
    series: Series, server: Settings, now_ms: int, *, for_play: bool
) -> Iterator[Phrase]:
    yield phrase(
        "**Weekly event:** {day}, {time} (`{zone}`)",
        day=WEEKDAYS[series.weekday],
        time=series.time_of_day.isoformat("minutes"),
        zone=server.timezone,
    )
    if series.terms.prize:
        yield phrase("Its prize is {amount}.", amount=Chips(series.terms.prize))
    if not for_play:
        yield phrase("It is on hold, because Blackjack is no longer played in this channel.")
    elif series.is_paused:
        yield phrase("It is paused, because nobody joined the last three.")
    else:
        _, start_ms = series.next_start(server.zone, now_ms)
        yield phrase(
            "Sign-ups open by themselves a day before. The next to open is for {time}.",
            time=date(start_ms),
        )


def _event_button(panel: Panel | None, channel_id: int) -> Offer:
    if panel:
        return Offer(phrase("Cancel event"), Action.ASK_TO_CANCEL, (panel.id,))
    return Offer(phrase("New event"), PageAction.ASK_EVENT, (channel_id,), "primary")


def _series_buttons(series: Series | None, channel_id: int) -> Iterator[Offer]:
    where = (channel_id,)
    if not series:
        yield Offer(phrase("Weekly event"), PageAction.ASK_SERIES, where, "primary")
        return
    if series.is_paused:
        yield Offer(phrase("Resume"), PageAction.RESUME_SERIES, where, "success")
    yield Offer(phrase("Change the weekly event"), PageAction.ASK_SERIES, where)
    yield Offer(phrase("Stop repeating"), PageAction.STOP_SERIES, where)
