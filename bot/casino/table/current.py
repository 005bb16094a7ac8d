"""Which game a person is playing, so that help, the chart and the trainer are about that one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.casino import settings
from bot.casino.requests import Request
from bot.casino.table import state
from bot.casino.table.lifecycle import link_to
from bot.casino.table.plan import StartOptions, plan_solo, plan_table
from bot.store import tables, users
from bot.store.transaction import Transaction
from game import Rules
from game.errors import NewerStateError, SnapshotError

_LATELY_MS = 600_000  # a solo table stays open for a day, long after its player has moved on


class Game(NamedTuple):
    """An open table as one person stands to it, or the one that they would get."""

    rules: Rules
    options: settings.Options
    solo: bool = False
    rounds: int | None = None  # of a tournament
    is_open: bool = False
    table_id: int = 0
    rounds_dealt: int = 0
    link: str = ""  # to a shared table
    is_here: bool = False  # in this channel
    seated: bool = False
    started: bool = False  # by this person
    in_hand: bool = False  # they hold cards in a round that is not over
    deciding: bool = False
    set_aside: bool = False  # a solo table that they have not touched lately


def game(tx: Transaction, request: Request) -> Game:
    """Return the game that this person is playing or watching, or else a new solo hand's."""
    games = [each for each in open_games(tx, request) if any(_involvement(each))]
    found = max(games, key=_involvement, default=None)
    if found and (found.in_hand or not found.solo):
        return found
    # Between solo hands, what a manager has set since the last one applies to the next.
    return new_solo(tx, request)._replace(is_open=found is not None)


def _involvement(each: Game) -> tuple[bool, ...]:
    """Order games by how surely each is the one on a person's mind."""
    return (
        each.is_here and each.in_hand,
        each.solo and each.in_hand and not each.set_aside,
        each.is_here and (each.seated or each.started),
        not each.solo and each.seated,
        each.solo and (each.in_hand or not each.set_aside),
        each.is_here,
    )


def open_games(tx: Transaction, request: Request) -> list[Game]:
    """List this channel's table, and the others in this server at which the person has a seat."""
    return [each for each in visited(tx, request) if each.is_here or each.seated]


def visited(tx: Transaction, request: Request) -> Iterator[Game]:
    """Yield this channel's table, and each open one here that they have been at, seated or not."""
    place, user_id = request.place, request.user_id
    here = None if place.personal else tables.open_in_channel(tx, place.channel_id)
    for table_id in filter(None, {here, *users.open_tables_visited(tx, user_id, place.guild_id)}):
        row = tables.get_open(tx, table_id, lock=False)
        if row is None:
            continue
        if row.is_solo and row.parent_id:  # a challenge's or a duel's, which has its own way back
            continue
        with suppress(SnapshotError, NewerStateError):  # its own clicks deal with that
            table = state.load(row)
            touched_ms = (row.deadline_ms or 0) - table.options.idle_s * 1000
            yield Game(
                rules=table.game.rules,
                options=table.options,
                solo=row.is_solo,
                rounds=table.mode.length,
                is_open=True,
                table_id=table_id,
                rounds_dealt=table.game.rounds_dealt,
                link="" if row.is_solo or not row.has_channel else link_to(row),
                is_here=table_id == here,
                seated=table.game.is_seated(user_id),
                started=table.starter_id == user_id,
                in_hand=any(each.id == user_id and each.hands for each in table.game.players),
                deciding=user_id in table.questions,
                set_aside=row.is_solo and request.now_ms - touched_ms > _LATELY_MS,
            )


def new_solo(tx: Transaction, request: Request) -> Game:
    return Game(*plan_solo(settings.of_server(tx, request.place.guild_id)), solo=True)


def solo(tx: Transaction, request: Request) -> Game:
    """Return this person's unfinished solo hand, or else their next."""
    unfinished = (each for each in open_games(tx, request) if each.solo and each.in_hand)
    return next(unfinished, None) or new_solo(tx, request)


def table_here(tx: Transaction, request: Request) -> Game:
    """Return this channel's table, or else a new one. Where there can be none, play is solo."""
    if request.place.personal:
        return solo(tx, request)
    here = (each for each in open_games(tx, request) if each.is_here)
    return next(here, None) or Game(*plan_table(tx, request, StartOptions({})))
