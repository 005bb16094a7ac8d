"""Open a table."""

from contextlib import suppress
from dataclasses import replace

from bot.casino import access, hooks, settings
from bot.casino.economy import bankrolls
from bot.casino.place import Bank, Funds, Venue
from bot.casino.requests import RefusedError, Request
from bot.casino.table import state, taps, thread
from bot.casino.table.frame import Frame
from bot.casino.table.lifecycle import OPEN_A_TABLE, PLAY_SOLO, link_to, row_here
from bot.casino.table.loaded import LoadedTable, change_table
from bot.casino.table.modes.mode import Mode
from bot.casino.table.modes.tournament import USUAL_ROUNDS, Tournament
from bot.casino.table.plan import StartOptions, as_settings, check_affordable, plan_table
from bot.casino.table.quick_bets import quick_amounts
from bot.casino.table.table import Table
from bot.casino.table.thread import Thread
from bot.ids import Action, Offer
from bot.store import tables, users, wallets
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game import Blackjack
from game.cards.containers import CONTAINERS
from game.errors import SnapshotError
from game.words import phrase


def start(
    tx: Transaction, request: Request, asked: StartOptions, own: Thread | None = None
) -> Frame:
    access.check_bot_can_post(request)
    access.check_may_play(tx, request, for_bankroll=not asked.tournament)
    place = request.place
    row = TableRow(
        request.id, place.guild_id, place.channel_id, settings.public_locale(tx, request)
    )
    row.parent_id = request.parent_id
    _check_free(tx, request)
    return open_in(tx, request, asked, row, own)


def open_in(
    tx: Transaction, request: Request, asked: StartOptions, row: TableRow, own: Thread | None
) -> Frame:
    rules, options = plan_table(tx, request, asked)
    is_private = own.invited is not None if own else request.in_private_thread
    table = Table(
        game=Blackjack(rules, CONTAINERS[asked.container]),
        options=options,
        starter_id=request.user_id,
        bank=Bank(Funds.TOURNAMENT, request.id) if asked.tournament else request.place.bank,
        mode=Tournament(asked.rounds or USUAL_ROUNDS) if asked.tournament else Mode(),
        venue=Venue.PRIVATE_THREAD if is_private else Venue.CHANNEL,
        thread=own,
        by_staff=access.is_staff(settings.of_server(tx, row.guild_id), request),
        can_attach=request.can_attach,
        look=hooks.look_for(tx, request),
    )
    scope, money = table.bank.scope, asked.overrides.get("money", options.money)
    check_affordable(tx, scope, rules, options.money)
    if money < options.money:
        bankrolls.ensure_wallet(tx, scope, request.user_id, money, request.now_ms)
    if starter := wallets.read(tx, scope, request.user_id):
        table.quick_bets = quick_amounts(rules, options.money, starter.balance)
    row.host_id = request.user_id if own else None
    add(tx, request, table, row)
    for user_id in own.invited or own.to_bring_in if own else ():
        users.note_visit(tx, user_id, row.id)
    return change_table(tx, row, request.now_ms, LoadedTable.restart_clock)


def add(tx: Transaction, request: Request, table: Table, row: TableRow) -> None:
    state.dump(table, row)
    if not tables.create(tx, row):  # someone else was an instant quicker
        _check_free(tx, request)
        raise RefusedError(phrase("That took me too long. Please click again."))
    users.note_visit(tx, request.user_id, row.id)


def _check_free(tx: Transaction, request: Request) -> None:
    if row := row_here(tx, request.place.channel_id, lock=False):
        has_a_seat = False
        with suppress(SnapshotError):
            table = state.load(row)
            has_a_seat = bool(table.free_seats) and table.mode.for_bankroll
        seat = [Offer(phrase("Take a seat"), Action.SEAT, (row.id,), "success")]
        raise RefusedError(
            phrase(
                "This channel already has a table: {link}\n"
                "`/blackjack table` brings it to the bottom of the chat.",
                link=link_to(row),
            ),
            *(seat if has_a_seat else ()),
            Offer(phrase("New table"), Action.NEW_TABLE),
            PLAY_SOLO,
        )


def start_again(tx: Transaction, request: Request, table_id: int) -> tuple[Frame, bool]:
    """Open a table like a closed one. Say too if it had to differ, to suit this user's limits."""
    row = tables.get(tx, table_id, lock=False)
    try:
        old = state.load(row) if row and row.guild_id == request.place.guild_id else None
    except SnapshotError:  # erased along with a player's data
        old = None
    if old is None:
        raise RefusedError(phrase("I no longer have that table's options."), OPEN_A_TABLE)
    taps.check_none_just_now(old, request, taps.Under.STAKE)  # whose blackjack closed it
    rules = old.game.rules
    asked = StartOptions(
        overrides=as_settings(rules) | {"money": old.options.money},
        seats=rules.seats,
        container=old.game.dealer.container_name,
        shuffle_every_round=rules.shuffle_every_round,
        tournament=isinstance(old.mode, Tournament),
        rounds=old.mode.length,
    )
    if own := old.thread if request.parent_id else None:
        _check_free(tx, request)
        own.check_admits(request.user_id)
        thread.check_may_hold_another(tx, request)
    allowed = _within_limits(tx, request, asked)
    return start(tx, request, allowed, own), allowed != asked


def _within_limits(tx: Transaction, request: Request, asked: StartOptions) -> StartOptions:
    """Give up the stakes, and then the rules too, until the server allows what is left."""
    wanted = asked.overrides
    for dropped in ((), ("money",), ("money", "min_bet", "max_bet")):
        less = replace(asked, overrides={k: v for k, v in wanted.items() if k not in dropped})
        with suppress(RefusedError):
            plan_table(tx, request, less)
            return less
    return replace(asked, overrides={})
