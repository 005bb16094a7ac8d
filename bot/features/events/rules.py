"""What hosts and players ask of an event."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.casino import access, audit_log, hooks, settings
from bot.casino.audit_log import Act, Details
from bot.casino.markup import channels
from bot.casino.place import Place
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.casino.table import thread
from bot.casino.table.plan import options_of, vegas_unless_chosen
from bot.features.events import heats, stages
from bot.features.events.event import FORMAT, MOST_ENTRANTS, Event, Stage, changing
from bot.store import chores, eligibility, panels, users
from bot.store.chores import Chore
from bot.store.panels import Panel
from bot.store.transaction import Transaction
from game.words import Phrase, phrase

LONGEST_SIGN_UP_MS = 7 * 86_400_000
_OVER = phrase("This event is over.")


def create(
    tx: Transaction,
    request: Request,
    wishes: dict[str, object],
    rounds: int,
    prize: int,
    starts_in_ms: int | None,
) -> Panel:
    place, server = request.place, settings.of_server(tx, request.place.guild_id)
    access.check_bot_can_post(request)
    access.check_channel(server, request)
    if request.parent_id:
        raise RefusedError(phrase("That belongs in a channel, not a thread."))
    thread.check_rights(request, private=False)
    chosen = Settings.of(vegas_unless_chosen(server).chosen | wishes)
    event = Event(
        rules=replace(
            chosen.unlimited_rules(), together=True, shuffle_every_round=server.fresh_shoe
        ),
        options=options_of(chosen, chosen.money),
        rounds=rounds,
        prize=prize,
        due_ms=request.now_ms + (starts_in_ms or LONGEST_SIGN_UP_MS),
        timed=bool(starts_in_ms),
    )
    where, locale = (place.guild_id, place.channel_id), settings.public_locale(tx, request)
    panel = Panel(request.id, chores.Kind.EVENT.value, *where, locale, FORMAT.to_text(event))
    if not panels.create(tx, panel):
        raise RefusedError(phrase("This channel already has an event. Cancel it, or use another."))
    chores.ask(tx, panel.chore)
    audit_log.record(tx, request, Details(Act.EVENT, amount=prize))
    return panel


@contextmanager
def _open(tx: Transaction, request: Request, event_id: int, *, to_sign_up: bool) -> Iterator[Event]:
    panel = panels.get(tx, event_id, lock=True)
    if (
        not panel
        or panel.channel_id != request.place.channel_id
        or panel.closed_ms
        or not panel.state
    ):
        raise RefusedError(_OVER)
    with changing(tx, panel, request.now_ms) as event:
        if to_sign_up and (event.stage is not Stage.SIGN_UP or event.due_ms <= request.now_ms):
            raise RefusedError(phrase("This event has begun, so its sign-up is closed."))
        yield event


def enter(tx: Transaction, request: Request, event_id: int) -> bool:
    """Say whether they will be pinged."""
    access.check_may_play(tx, request, for_bankroll=False)
    with _open(tx, request, event_id, to_sign_up=True) as event:
        if request.user_id not in event.entrants and len(event.entrants) >= MOST_ENTRANTS:
            raise RefusedError(phrase("All {most} places are taken.", most=MOST_ENTRANTS))
        event.entrants[request.user_id] = request.name, request.handle
    users.note_visit(tx, request.user_id, event_id)
    eligibility.note(tx, request.place.guild_id, {request.user_id: request.name}, request.now_ms)
    return bool(thread.who_wants_pings(tx, request.place.guild_id, [request.user_id]))


def withdraw(tx: Transaction, request: Request, event_id: int) -> None:
    with _open(tx, request, event_id, to_sign_up=True) as event:
        event.entrants.pop(request.user_id, None)


def start(tx: Transaction, request: Request, event_id: int) -> None:
    thread.check_rights(request, private=False)
    with _open(tx, request, event_id, to_sign_up=True) as event:
        if len(event.entrants) < 2:
            raise RefusedError(phrase("An event needs two players."))
        event.timed, event.due_ms = True, 0
    _hurry(tx, request, event_id)


def cancel(tx: Transaction, request: Request, event_id: int) -> None:
    with _open(tx, request, event_id, to_sign_up=False) as event:
        event.stage = Stage.CANCELLED
    _hurry(tx, request, event_id)
    audit_log.record(tx, request, Details(Act.CANCEL_EVENT))


def _hurry(tx: Transaction, request: Request, event_id: int) -> None:
    chores.hurry(tx, Chore(chores.Kind.EVENT, event_id, request.place.guild_id))


def whereabouts(tx: Transaction, request: Request, event_id: int) -> Phrase:
    """Tell a player where they play next, from the event's message or from one of its tables."""
    panel, user_id = panels.get(tx, event_id), request.user_id
    if not panel or panel.kind != chores.Kind.EVENT or panel.guild_id != request.place.guild_id:
        return _OVER
    event = FORMAT.from_text(panel.state)
    link = Place(panel.guild_id, panel.channel_id).link(panel.message_id)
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
