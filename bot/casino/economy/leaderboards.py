"""Who leads a server. Chips in play count, and equals share a place."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bot.casino import access
from bot.casino.requests import Request
from bot.store import rankings, wallets
from bot.store.rankings import Ranking as Ranking
from bot.store.transaction import Transaction

PAGE_SIZE = 10
_SEEN_LATELY_MS = 6 * 3_600_000


class Ranked(NamedTuple):
    place: int
    user_id: int
    name: str  # empty if it is not known
    amount: int


class Leaderboard(NamedTuple):
    by: Ranking
    page: int
    rows: list[Ranked]
    more: bool  # whether another page follows
    own: Ranked | None  # the reader's
    unseen: list[int]  # those on it who may have left the server


def placed(rows: Iterable[rankings.Row], first: int = 1, skipped: int = 0) -> Iterator[Ranked]:
    place, above = first, None
    for number, row in enumerate(rows, skipped + 1):
        place = number if above not in (None, row.amount) else place
        above = row.amount
        yield Ranked(place, row.user_id, row.name, row.amount)


def unseen(rows: Iterable[rankings.Row], now_ms: int) -> list[int]:
    return [row.user_id for row in rows if abs(now_ms - row.seen_ms) > _SEEN_LATELY_MS]


def leaderboard(tx: Transaction, request: Request, by: Ranking, page: int) -> Leaderboard:
    """Return one page, counted from 1, or the last if there are not so many."""
    access.check_in_server(request)
    scope, skip = request.place.bank.scope, (page - 1) * PAGE_SIZE
    found = rankings.ranked(tx, scope, by, skip, PAGE_SIZE + 1)
    if skip and not found:
        return leaderboard(tx, request, by, -(-rankings.count(tx, scope, by) // PAGE_SIZE) or 1)
    first = 1 + rankings.count(tx, scope, by, above=found[0].amount) if skip else 1
    rows = list(placed(found[:PAGE_SIZE], first, skip))
    doubts = unseen(found[:PAGE_SIZE], request.now_ms)
    own = next((row for row in rows if row.user_id == request.user_id), None)
    wallet = wallets.read(tx, scope, request.user_id)
    if wallet and (wallet.gone or wallet.name != request.name) and wallet.user_id not in doubts:
        doubts.append(wallet.user_id)
    if wallet and not own and (by == "worth" or wallet.rounds):
        amount = getattr(wallet, by)
        place = 1 + rankings.count(tx, scope, by, above=amount)
        own = Ranked(place, wallet.user_id, request.name, amount)
    return Leaderboard(by, page, rows, len(found) > PAGE_SIZE, own, doubts)


def note_members(tx: Transaction, scope: int, names: Mapping[int, str | None], now_ms: int) -> None:
    for user_id in sorted(names):
        rankings.note_member(tx, scope, user_id, names[user_id], now_ms)
