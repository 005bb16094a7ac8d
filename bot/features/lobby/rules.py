"""A lasting panel from which a channel's games begin."""

from contextlib import suppress
from typing import NamedTuple

from bot.casino import access, audit_log, settings
from bot.casino.audit_log import Act, Details
from bot.casino.requests import RefusedError, Request
from bot.casino.table import lifecycle, state
from bot.store import chores, panels, tables
from bot.store.chores import Kind
from bot.store.panels import Panel
from bot.store.transaction import Transaction
from game import Rules
from game.errors import NewerStateError, SnapshotError
from game.words import phrase

MOST_LISTED = 12


class Listing(NamedTuple):
    link: str
    rules: Rules
    free_seats: int
    tournament: bool


def channels_with_one(tx: Transaction, request: Request) -> set[int]:
    found = panels.open_in_server(tx, request.place.guild_id)
    return {each.channel_id for each in found if each.kind == Kind.LOBBY}


def post(tx: Transaction, request: Request) -> Panel:
    """Give this channel a lobby, in place of any that it has."""
    access.check_may_hold_a_panel(tx, request)
    place, locale = request.place, settings.public_locale(tx, request)
    if old := panels.open_of(tx, place.channel_id, Kind.LOBBY):
        panels.take_down(tx, old)
    panel = Panel(request.id, Kind.LOBBY.value, place.guild_id, place.channel_id, locale)
    panels.create(tx, panel)
    chores.hurry(tx, panel.chore)
    audit_log.record(tx, request, Details(Act.LOBBY, channel_id=place.channel_id))
    return panel


def take_down(tx: Transaction, request: Request) -> None:
    if not (panel := panels.open_of(tx, request.place.channel_id, Kind.LOBBY)):
        raise RefusedError(phrase("This channel has no lobby."))
    audit_log.record(tx, request, Details(Act.NO_LOBBY, channel_id=request.place.channel_id))
    panels.take_down(tx, panel)


def listings(tx: Transaction, channel_id: int) -> list[Listing]:
    """The public tables of a channel and its threads, those with free seats first."""
    found = []
    for row in tables.open_under(tx, channel_id, 4 * MOST_LISTED):
        with suppress(SnapshotError, NewerStateError):
            table = state.load(row)
            if table.is_listed and row.has_channel:
                link = (
                    lifecycle.link_to(row)
                    if row.channel_id == channel_id
                    else f"<#{row.channel_id}>"
                )
                found.append(
                    Listing(link, table.game.rules, table.free_seats, bool(table.mode.length))
                )
    return sorted(found, key=lambda each: not each.free_seats)
