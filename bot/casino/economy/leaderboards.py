"""Who leads a server. Chips in play count, and equals share a place."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.casino import access
from bot.casino.requests import Request
from bot.store import eligibility, rankings, wallets
from bot.store.rankings import Ranking as Ranking
from bot.store.rankings import Row
from bot.store.transaction import Transaction

PAGE_SIZE = 10


class Ranked(NamedTuple):
    place: int
    user_id: int
    name: str  # empty if it is not known
    amount: int


class Leaderboard(NamedTuple):
    ranking: Ranking
    page: int
    rows: list[Ranked]
    more: bool  # whether another page follows
    own: Ranked | None  # the reader's
    own_rounds: int  # this season
    is_banned: bool  # the reader
    in_doubt: list[int]  # those to check before it is shown


def leaderboard(tx: Transaction, request: Request, ranking: Ranking, page: int) -> Leaderboard:
    """Return one page, counted from 1, or the last if there are not so many."""
    access.check_in_server(request)
    scope, reader_id, now_ms = request.place.bank.scope, request.user_id, request.now_ms
    skip = (page - 1) * PAGE_SIZE
    found = rankings.ranked(tx, scope, ranking, now_ms, skip, PAGE_SIZE + 1)
    if skip and not found:
        last = -(-rankings.count(tx, scope, ranking, now_ms) // PAGE_SIZE)
        return leaderboard(tx, request, ranking, max(min(last, page - 1), 1))

    def place_of(row: Row) -> int:
        return 1 + rankings.count(tx, scope, ranking, now_ms, above=row)

    rows = list(_placed(ranking, found[:PAGE_SIZE], place_of(found[0]) if skip else 1, skip))
    doubts = eligibility.in_doubt(tx, scope, [row.user_id for row in rows], now_ms)
    own = next((row for row in rows if row.user_id == reader_id), None)
    wallet = wallets.read(tx, scope, reader_id)
    is_banned = bool(eligibility.banned_among(tx, scope, [reader_id], now_ms))
    if wallet and (wallet.gone or wallet.name != request.name) and reader_id not in doubts:
        doubts.append(reader_id)
    needed = max(ranking.least_rounds, ranking.by == "net")
    if wallet and not own and not is_banned and wallet.rounds >= needed:
        row = Row(reader_id, request.name, getattr(wallet, ranking.by), wallet.rounds)
        own = Ranked(place_of(row), reader_id, row.name, row.amount)
    more, rounds = len(found) > PAGE_SIZE, wallet.rounds if wallet else 0
    return Leaderboard(ranking, page, rows, more, own, rounds, is_banned, doubts)


def _placed(ranking: Ranking, rows: list[Row], first: int, skipped: int) -> Iterator[Ranked]:
    place, above = first, None
    for number, row in enumerate(rows, skipped + 1):
        score = row.amount, row.rounds if ranking.least_rounds else 0
        place, above = place if above in (None, score) else number, score
        yield Ranked(place, row.user_id, row.name, row.amount)
