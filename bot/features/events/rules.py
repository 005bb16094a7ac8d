"""What hosts and players ask of an event."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.casino import access, audit_log, hooks, settings
from bot.casino.audit_log import Act, Details
from bot.casino.markup import channels
from bot.casino.requests import RefusedError, Request
from bot.casino.table import thread
from bot.features.events import heats, stages
from bot.features.events.event import (
    FORMAT,
    MOST_ENTRANTS,
    Event,
    Stage,
    Terms,
    changing,
    check_may_host,
    link_to,
    post,
)
from bot.ids import Action, Offer
from bot.store import chores, eligibility, panels, users
from bot.store.chores import Chore
from bot.store.panels import Panel
from bot.store.transaction import Transaction
from game.words import Phrase, phrase

LONGEST_SIGN_UP_MS = 7 * 86_400_000
_OVER = phrase("This event is over.")


def create(tx: Transaction, request: Request, terms: Terms, starts_in_ms: int) -> Panel:
    """With no time to start in, it waits for a manager's Start."""
    check_may_host(tx, request)
    place, locale = request.place, settings.public_locale(tx, request)
    due_ms = request.now_ms + (starts_in_ms or LONGEST_SIGN_UP_MS)
    server = settings.of_server(tx, place.guild_id)
    event = terms.event(server, due_ms=due_ms, timed=bool(starts_in_ms))
    if not (panel := post(tx, event, request.id, place.guild_id, place.channel_id, locale)):
        raise RefusedError(
            phrase("This channel already has an event. Cancel it, or use another."),
            Offer(phrase("Events"), Action.EVENTS_PAGE, (place.channel_id,)),
        )
    audit_log.record(tx, request, Details(Act.EVENT, amount=terms.prize))
    return panel


def _find(tx: Transaction, request: Request, event_id: int, *, lock: bool = False) -> Panel:
    panel = panels.get(tx, event_id, lock=lock)
    if not panel or panel.kind != chores.Kind.EVENT or panel.guild_id != request.place.guild_id:
        raise RefusedError(_OVER)
    return panel


def still_on(tx: Transaction, request: Request, event_id: int, *, lock: bool = False) -> Panel:
    if (panel := _find(tx, request, event_id, lock=lock)).closed_ms:
        raise RefusedError(_OVER)
    return panel


@contextmanager
def _signing_up(tx: Transaction, request: Request, event_id: int) -> Iterator[Event]:
    panel = still_on(tx, request, event_id, lock=True)
    if panel.channel_id != request.place.channel_id:
        raise RefusedError(_OVER)
    with changing(tx, panel, request.now_ms) as event:
        if event.stage is not Stage.SIGN_UP or event.due_ms <= request.now_ms:
            raise RefusedError(
                phrase("This event has begun, so its sign-up is closed."),
                Offer(phrase("Play solo"), Action.SOLO),
            )
        yield event


def enter(tx: Transaction, request: Request, event_id: int) -> bool:
    """Say whether they will be pinged."""
    access.check_may_play(tx, request, for_bankroll=False)
    with _signing_up(tx, request, event_id) as event:
        if request.user_id not in event.entrants and len(event.entrants) >= MOST_ENTRANTS:
            raise RefusedError(phrase("All {most} places are taken.", most=MOST_ENTRANTS))
        event.entrants[request.user_id] = request.name, request.handle
    users.note_visit(tx, request.user_id, event_id)
    eligibility.note(tx, request.place.guild_id, {request.user_id: request.name}, request.now_ms)
    return bool(settings.who_wants_pings(tx, request.place.guild_id, [request.user_id]))


def withdraw(tx: Transaction, request: Request, event_id: int) -> None:
    with _signing_up(tx, request, event_id) as event:
        event.entrants.pop(request.user_id, None)


def start(tx: Transaction, request: Request, event_id: int) -> None:
    thread.check_rights(request, private=False)
    with _signing_up(tx, request, event_id) as event:
        if len(event.entrants) < 2:
            raise RefusedError(phrase("An event needs two players."))
        event.timed, event.due_ms = True, 0
    _hurry(tx, request, event_id)


def cancel(tx: Transaction, request: Request, event_id: int) -> Panel:
    panel = still_on(tx, request, event_id, lock=True)
    with changing(tx, panel, request.now_ms) as event:
        event.stage = Stage.CANCELLED
    _hurry(tx, request, event_id)
    audit_log.record(tx, request, Details(Act.CANCEL_EVENT))
    return panel


def _hurry(tx: Transaction, request: Request, event_id: int) -> None:
    chores.hurry(tx, Chore(chores.Kind.EVENT, event_id, request.place.guild_id))


def whereabouts(tx: Transaction, request: Request, event_id: int) -> Phrase:
    """Tell a player where they play next, from the event's message or from one of its tables."""
    panel, user_id = _find(tx, request, event_id), request.user_id
    event, link = FORMAT.from_text(panel.state), link_to(panel)
    if event.is_over:
        return phrase("This event is over: {link}", link=link)
    theirs = [each for each in event.tables if user_id in each.user_ids]
    if not theirs:
        return phrase("You have no seat in this event. You can follow it here: {link}", link=link)
    now = heats.standings(tx, theirs[-1])
    if not now.closed and now.thread_id:
        return phrase("Your table is {thread}", thread=channels([now.thread_id]))
    if not now.closed:
        return phrase("Your table's thread is being made. Try again in a moment.")
    if theirs[-1] is event.final:
        return phrase("The final is over, and its podium is on its way: {link}", link=link)
    heat = replace(theirs[-1], result=now.scores)
    if event.final or stages.qualifier(tx, panel.guild_id, heat, request.now_ms) != user_id:
        return phrase(
            "Your table has finished, and you did not go through. Follow the rest here: {link}",
            link=link,
        )
    return phrase(
        "You're through to the final. It opens when every table has finished, and you'll find it "
        "here: {link}",
        link=link,
    )


@hooks.on_forget
@contextmanager
def forgetting(tx: Transaction, request: Request) -> Iterator[None]:
    """Lock a user's events before their tables, and take them out of those afterwards."""
    entered = panels.lock_visited(tx, request.user_id)
    yield
    for panel in entered:
        with changing(tx, panel, request.now_ms) as event:
            heats.note_results(tx, event)  # a closed table's state is about to be erased
            event.forget(request.user_id)
