"""Wallets and their statistics. Only `ledger` changes a balance."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from functools import lru_cache

from sqlalchemy import func, select

from bot.store.aliases import alias
from bot.store.schema import wallets
from bot.store.transaction import Sql, Transaction

_DAY_MS = 86_400_000


@dataclass(slots=True)
class Wallet:
    user_id: int
    scope: int
    balance: int = 0
    worth: int = 0  # with its stakes
    net: int = 0
    rounds: int = 0  # this season, as `net` is
    hands: int = 0
    wins: int = 0
    pushes: int = 0
    decisions: int = 0
    by_the_book: int = 0
    right_moves: int = 0  # in a row, with no hint
    streak: int = 0  # rounds won in a row, or lost if negative
    best_streak: int = 0
    worst_streak: int = 0
    daily_day: int = 0  # with the next, how `daily_until_ms` is stored
    daily_shift_ms: int = 0
    daily_streak: int = 0
    events_won: int = 0
    name: str = ""
    seen_ms: int = 0  # when its owner was last known to be in the server, or not
    gone: bool = False  # or imported, and not seen yet

    @property
    def in_play(self) -> int:
        return self.worth - self.balance

    @property
    def daily_until_ms(self) -> int:
        """When its last daily runs out: the end of a UTC day, and any time past that."""
        return (self.daily_day + 1) * _DAY_MS + self.daily_shift_ms

    @daily_until_ms.setter
    def daily_until_ms(self, at_ms: int) -> None:
        self.daily_day, self.daily_shift_ms = divmod(at_ms - _DAY_MS, _DAY_MS)

    def note_seen(self, name: str, now_ms: int) -> None:
        self.name, self.seen_ms, self.gone = name, now_ms, False


_COLUMNS = [field.name for field in fields(Wallet)]
_STATISTICS = _COLUMNS[_COLUMNS.index("net") :]
_ROWS = select(*wallets.c[tuple(_COLUMNS)])
_SAVE = Sql.update("wallets", _STATISTICS, ["user_id", "scope"])
# A new wallet opens with whatever its owner had lost this season before `forget-me`.
_OPENS_WITH = {name: f":{name}" for name in _COLUMNS} | {
    "net": "coalesce((SELECT net FROM season_losses WHERE alias = :alias), 0)"
}
# An imported one also takes their last daily from the trace, as one that they open does.
_LAST_DAILY = {
    name: f"coalesce((SELECT {name} FROM traces WHERE alias = :alias), 0)"
    for name in ("daily_day", "daily_shift_ms")
}
_CREATE, _CREATE_EMPTY = (
    Sql(
        f"INSERT INTO wallets ({', '.join(values)}) VALUES ({', '.join(values.values())}) "
        "ON CONFLICT DO NOTHING RETURNING net"
    )
    for values in (_OPENS_WITH, _OPENS_WITH | _LAST_DAILY)
)


@lru_cache(maxsize=64)
def _select(count: int, lock: bool) -> Sql:
    # Always in id order, so that two tables with shared players cannot deadlock. `+ 0` makes the
    # search go by user: taking every server to be small, PostgreSQL would read all of a large one.
    users = ", ".join(f":user{place}" for place in range(count))
    return Sql(
        f"SELECT {', '.join(_COLUMNS)} FROM wallets WHERE user_id IN ({users}) "
        f"AND scope + 0 = :scope ORDER BY user_id{' FOR UPDATE' * lock}"
    )


def get(tx: Transaction, scope: int, user_ids: Collection[int], *, lock: bool) -> dict[int, Wallet]:
    if not user_ids:
        return {}
    keys = {f"user{place}": user_id for place, user_id in enumerate(user_ids)}
    rows = tx.rows(_select(len(keys), lock), keys | {"scope": scope})
    return {row[0]: Wallet(*row) for row in rows}


def read(tx: Transaction, scope: int, user_id: int) -> Wallet | None:
    return get(tx, scope, [user_id], lock=False).get(user_id)


def all_of(tx: Transaction, user_id: int, *, lock: bool) -> list[Wallet]:
    query = _ROWS.where(wallets.c.user_id == user_id).order_by(wallets.c.scope)
    return [Wallet(*row) for row in tx.execute(query.with_for_update() if lock else query)]


def create(tx: Transaction, wallet: Wallet) -> bool:
    """Add a wallet unless there is one, and say whether it went in."""
    rows = tx.rows(_CREATE, _to_create(tx, wallet))
    if rows:
        wallet.net = rows[0][0]
    return bool(rows)


def create_empty(tx: Transaction, scope: int, user_ids: Collection[int]) -> None:
    """Make wallets for those who have none. They are unranked until their owners are seen."""
    for user_id in sorted(user_ids):
        tx.send(_CREATE_EMPTY, _to_create(tx, Wallet(user_id, scope, gone=True)))


def _to_create(tx: Transaction, wallet: Wallet) -> dict[str, object]:
    values = {name: getattr(wallet, name) for name in _COLUMNS}
    return values | {"alias": alias(tx, wallet.scope, wallet.user_id)}


def save_statistics(tx: Transaction, wallet: Wallet) -> None:
    tx.send(_SAVE, {name: getattr(wallet, name) for name in _COLUMNS})


def most_held(tx: Transaction, scope: int) -> int:
    """Find the largest bankroll of anyone who is not known to have left."""
    may_be_here = ~wallets.c.gone | (wallets.c.seen_ms == 0)
    most = select(func.max(wallets.c.worth)).where(wallets.c.scope == scope, may_be_here)
    return tx.scalar(most) or 0


def after(tx: Transaction, scope: int, user_id: int, count: int, *, lock: bool) -> list[Wallet]:
    query = _ROWS.where(wallets.c.scope == scope, wallets.c.user_id > user_id)
    query = query.order_by(wallets.c.user_id).limit(count)
    return [Wallet(*row) for row in tx.execute(query.with_for_update() if lock else query)]
