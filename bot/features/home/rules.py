"""What a person can do here and now, by the same checks that would allow each step."""

from typing import NamedTuple

from bot.casino import access, settings
from bot.casino.economy import bankrolls
from bot.casino.economy.bankrolls import Holdings
from bot.casino.economy.refills import Refill, next_refill
from bot.casino.requests import Request
from bot.casino.settings import Settings
from bot.casino.table import current
from bot.casino.table.current import Game
from bot.store import history, users
from bot.store.transaction import Transaction
from game.words import Phrase


class Visitor(NamedTuple):
    server: Settings
    holdings: Holdings
    money: int  # in their bankroll, or in the one that their first bet would open
    refill: Refill
    game: Game  # the one that they are playing
    open_games: list[Game]
    objection: Phrase | None  # to their playing here
    on_a_break: bool
    has_rounds: bool
    is_staff: bool
    may_open_table: bool
    may_open_thread: bool

    @property
    def in_server(self) -> bool:
        return not self.holdings.personal

    @property
    def has_solo_hand(self) -> bool:
        return any(each.solo and each.in_hand for each in self.open_games)

    @property
    def is_broke(self) -> bool:
        return self.money < self.server.min_bet


def visitor(tx: Transaction, request: Request) -> Visitor:
    place, threads = request.place, request.thread_rights
    server = settings.of_server(tx, place.guild_id)
    objection = access.objection_to_playing(tx, request)
    wallet = bankrolls.wallet_or_opening(
        tx, place.bank.scope, request.user_id, server.money, request.now_ms
    )
    may_host = not (objection or place.personal)
    has_thread_rights = threads.possible and threads.speak and (threads.public or threads.private)
    return Visitor(
        server=server,
        holdings=bankrolls.holdings(tx, request),
        money=wallet.balance,
        refill=next_refill(tx, place.guild_id, wallet, request.now_ms),
        game=current.game(tx, request),
        open_games=current.open_games(tx, request),
        objection=objection,
        on_a_break=users.break_until_ms(tx, request.user_id) > request.now_ms,
        has_rounds=bool(history.recent_plays(tx, place.guild_id, request.user_id, 0, 1)),
        is_staff=access.is_staff(server, request),
        may_open_table=may_host and not request.bot_lacks,
        may_open_thread=may_host and has_thread_rights,
    )
