"""Deal someone the next of their ten hands, and mark each one as it ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.casino import hooks, settings
from bot.casino.hooks import Round, look_for
from bot.casino.place import Bank, Funds, Venue
from bot.casino.requests import Request
from bot.casino.settings import Settings
from bot.casino.table import play, starting
from bot.casino.table.frame import Frame
from bot.casino.table.guest import Bet
from bot.casino.table.loaded import LoadedTable, change_table, current_frame
from bot.casino.table.plan import plan_solo
from bot.casino.table.status import Closed
from bot.casino.table.table import Table
from bot.features.challenge import deals, queries
from bot.features.challenge.deals import Deal
from bot.features.challenge.mode import TenHands
from bot.features.challenge.queries import Try
from bot.store import tables
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game import CHIP, Blackjack, Rules


def rules_of(server: Settings) -> Rules:
    """The server's solo rules, at one unit a hand."""
    return replace(plan_solo(server)[0], min_bet=CHIP, max_bet=CHIP)


def deal_next(
    tx: Transaction, request: Request, go: Try, deal: Deal, number: int, *, is_duel: bool
) -> Frame:
    """Deal the hand that a button names if it is the next, and else show the table as it is."""
    request = replace(request, in_public=False)
    row = tables.get(tx, go.table_id, lock=True)
    shown = current_frame(tx, row, request.now_ms) if row else None
    if shown and shown.scene and (go.is_finished or not shown.closed):
        if shown.scene.game.phase.in_round or go.is_finished or number != len(go.hands) + 1:
            return play.refresh(tx, request, go.table_id)
    else:
        seeds = [each.seed for each in deal.problems[len(go.hands) :]]
        _open_table(tx, request, deal.rules, TenHands(go.contest, is_duel, seeds))
        go.table_id = request.id
        queries.save_try(tx, go)
    return play.press(tx, request, go.table_id, _deal)[0]


def _open_table(tx: Transaction, request: Request, rules: Rules, mode: TenHands) -> None:
    guild_id, table_id = request.place.guild_id, request.id
    options = plan_solo(settings.of_server(tx, guild_id))[1]
    table = Table(
        Blackjack(rules),
        replace(options, money=deals.PURSE, hints=False),
        request.user_id,
        Bank(Funds.TOURNAMENT, table_id),
        mode,
        Venue.PRIVATE_ANSWER,
        look=look_for(tx, request),
    )
    row = TableRow(table_id, guild_id, table_id, host_id=request.user_id, parent_id=table_id)
    starting.add(tx, request, table, row)


def _deal(loaded: LoadedTable, request: Request) -> None:
    table, user_id = loaded.table, request.user_id
    if not table.game.is_seated(user_id):
        money = loaded.open_wallet(loaded.admit(request))
        table.seat(user_id, request.name, request.handle, money)
    table.bet(user_id, Bet(CHIP, str(request.id)))
    table.deal()


def mark(tx: Transaction, finished: Round, *, is_duel: bool) -> Try | None:
    """Add a hand to its try, if it belongs to one of this kind. Return a try that it finishes."""
    mode, user_id = finished.table.mode, finished.wallet.user_id
    if not isinstance(mode, TenHands) or mode.is_duel != is_duel:
        return None
    go = queries.try_of(tx, finished.guild_id, mode.contest, user_id)
    deal = queries.deal_of(tx, finished.guild_id, mode.contest)
    if not (go and deal and mode.number == len(go.hands) + 1):
        return None
    choices = [each.choice for each in finished.played.decisions]
    go.hands.append(deals.mark(deal.problems[mode.number - 1], deal.rules, choices))
    queries.save_try(tx, go)
    return go if go.is_finished else None


@hooks.on_forget
@contextmanager
def _close_tables(tx: Transaction, request: Request) -> Iterator[None]:
    """Nothing is at stake, so a hand in play is no reason to refuse."""
    for table_id in queries.tables_of(tx, request.user_id):
        row = tables.get_open(tx, table_id, lock=True)
        if row:
            change_table(tx, row, request.now_ms, lambda loaded: loaded.table.close(Closed.ENDED))
    yield
