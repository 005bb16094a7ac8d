"""What a manager can do to one player. Each is on the record."""

from typing import NamedTuple

from bot.casino import access, audit_log, settings
from bot.casino.access import FOR_GOOD_MS
from bot.casino.audit_log import Act, Details
from bot.casino.economy.bankrolls import check_room, ensure_wallet
from bot.casino.markup import mention
from bot.casino.requests import RefusedError, Request
from bot.casino.table.frame import Frame
from bot.casino.table.guest import Notice
from bot.casino.table.lifecycle import at_tables_of, table_here
from bot.casino.table.loaded import LoadedTable, change_table
from bot.store import aliases, chores, ledger, users, wallets
from bot.store.chores import Chore
from bot.store.transaction import Transaction
from bot.store.wallets import Wallet
from game.words import Chips, phrase, plural


class Player(NamedTuple):
    user_id: int
    balance: int | None  # None before the opening bankroll
    in_play: int
    banned_until_ms: int  # or 0


class Adjusted(NamedTuple):
    balance: int
    in_play: int
    returned: int  # bets that were not yet dealt
    frames: list[Frame]


def player(tx: Transaction, request: Request, user_id: int) -> Player:
    wallet = wallets.read(tx, request.place.bank.scope, user_id)
    until_ms = aliases.banned_until_ms(tx, request.place.guild_id, user_id)
    until_ms = until_ms if until_ms > request.now_ms else 0
    if wallet is None:
        return Player(user_id, None, 0, until_ms)
    return Player(user_id, wallet.balance, wallet.in_play, until_ms)


def adjust(
    tx: Transaction,
    request: Request,
    user_id: int,
    kind: Act,
    amount: int = 0,
    reason: str = "",
    *,
    with_net: bool = False,
) -> Adjusted:
    """Give, take, set or reset what a player holds outside a dealt hand."""
    access.check_in_season(tx, request)
    users.lock(tx, user_id)
    opening = settings.of_server(tx, request.place.guild_id).money
    target = {Act.SET: amount, Act.RESET: opening}
    before = wallets.read(tx, request.place.bank.scope, user_id) or Wallet(user_id, 0)
    # A bet that can still be taken back must not shelter chips from this.
    most_left = before.worth - amount if kind is Act.TAKE else target.get(kind, before.worth)
    sheltered = before.in_play > max(most_left, 0)
    returned, frames = _return_bets(tx, request, user_id) if sheltered else (0, [])
    wallet = ensure_wallet(tx, request.place.bank.scope, user_id, opening, request.now_ms)
    held = wallet.balance
    change = (target | {Act.GIVE: held + amount, Act.TAKE: held - amount})[kind] - held
    if held + change < 0:
        raise RefusedError(
            plural(
                "{player} has {count} chip off the table, so you can't take {amount}.",
                "{player} has {count} chips off the table, so you can't take {amount}.",
                Chips(held),
                player=mention(user_id),
                amount=Chips(amount),
            )
        )
    check_room(wallet, change)
    entry = ledger.Kind(kind.value)
    ledger.post(tx, wallet, entry, request.now_ms, to_wallet=change, actor_id=request.user_id)
    if with_net:
        wallet.net = wallet.rounds = 0
        wallets.save_statistics(tx, wallet)
    audit_log.record(tx, request, Details(kind, reason, change, wallet.balance, with_net), user_id)
    return Adjusted(wallet.balance, wallet.in_play, returned, frames)


def _return_bets(tx: Transaction, request: Request, user_id: int) -> tuple[int, list[Frame]]:
    amounts = []

    def unseat(loaded: LoadedTable) -> None:
        for each in loaded.game.seated if loaded.table.mode.for_bankroll else []:
            if each.id == user_id and each.bet and not each.hands:
                amounts.append(each.bet)
                loaded.table.leave(user_id, Notice.REMOVED)

    frames = at_tables_of(tx, user_id, request.now_ms, unseat, request.place.guild_id)
    return sum(amounts), frames


def remove(tx: Transaction, request: Request, user_id: int, reason: str) -> Frame:
    def unseat(loaded: LoadedTable) -> None:
        if not loaded.table.has_a_place(user_id):
            raise RefusedError(
                phrase("{player} has no seat at this channel's table.", player=mention(user_id))
            )
        loaded.table.leave(user_id, Notice.REMOVED)

    frame = change_table(tx, table_here(tx, request), request.now_ms, unseat)
    audit_log.record(tx, request, Details(Act.REMOVE, reason), user_id)
    return frame


def ban(
    tx: Transaction, request: Request, user_id: int, length_ms: int | None, reason: str
) -> tuple[int, list[Frame]]:
    """Return when the ban ends, and the tables that the player has left."""
    users.lock(tx, user_id)
    guild_id, until_ms = request.place.guild_id, FOR_GOOD_MS
    if length_ms:
        until_ms = request.now_ms + length_ms
    _set_ban(tx, guild_id, user_id, until_ms)

    def unseat(loaded: LoadedTable) -> None:
        if loaded.table.has_a_place(user_id):
            loaded.table.leave(user_id, Notice.REMOVED)

    frames = at_tables_of(tx, user_id, request.now_ms, unseat, guild_id)
    audit_log.record(tx, request, Details(Act.BAN, reason, until_ms=until_ms), user_id)
    return until_ms, frames


def unban(tx: Transaction, request: Request, user_id: int, reason: str) -> None:
    users.lock(tx, user_id)
    if aliases.banned_until_ms(tx, request.place.guild_id, user_id) <= request.now_ms:
        raise RefusedError(phrase("{player} isn't banned here.", player=mention(user_id)))
    _set_ban(tx, request.place.guild_id, user_id, None)
    audit_log.record(tx, request, Details(Act.UNBAN, reason), user_id)


def _set_ban(tx: Transaction, guild_id: int, user_id: int, until_ms: int | None) -> None:
    aliases.set_ban(tx, guild_id, user_id, until_ms)
    chores.ask(tx, Chore(chores.Kind.CROWN, guild_id, guild_id))  # a champion's role follows it
