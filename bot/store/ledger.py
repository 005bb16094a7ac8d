"""Every movement of chips, written together with the balance that it changes."""

from enum import StrEnum

from sqlalchemy import func, select

from bot.store.schema import ledger
from bot.store.transaction import Sql, Transaction
from bot.store.wallets import Wallet


class Kind(StrEnum):
    OPENING = "opening"
    STAKE = "stake"  # placed, or taken back before the deal
    SETTLEMENT = "settlement"
    REFUND = "refund"  # from a table that was set aside
    DAILY = "daily"
    GIVE = "give"
    TAKE = "take"
    SET = "set"
    RESET = "reset"
    SEASON = "season"
    IMPORT = "import"
    PRIZE = "prize"
    PURCHASE = "purchase"  # in the shop
    CARRIED = "carried"  # the sum of entries past their retention


_CHANGE_BALANCE = Sql(
    "UPDATE wallets SET balance = balance + :to_wallet, worth = worth - :to_house "
    "WHERE user_id = :user_id AND scope = :scope"
)
_STAKE_ONLY = Sql(  # which leaves the leaderboard's index alone
    "UPDATE wallets SET balance = balance + :to_wallet WHERE user_id = :user_id AND scope = :scope"
)
_INSERT = Sql.insert("ledger", [column.name for column in ledger.c if column.name != "id"])


def post(
    tx: Transaction,
    wallet: Wallet,
    kind: Kind,
    now_ms: int,
    *,
    to_wallet: int,
    to_table: int = 0,
    table_id: int | None = None,
    round_number: int | None = None,
    actor_id: int | None = None,
) -> None:
    """Move chips for a locked wallet. The house gives or takes whatever the other two don't."""
    if wallet.balance + to_wallet < 0:
        raise RuntimeError(f"wallet {wallet.user_id} in {wallet.scope} cannot pay {-to_wallet}")
    gain = to_wallet + to_table
    wallet.balance += to_wallet
    wallet.worth += gain
    entry = {
        "at_ms": now_ms,
        "user_id": wallet.user_id,
        "scope": wallet.scope,
        "kind": kind.value,
        "to_wallet": to_wallet,
        "to_table": to_table,
        "to_house": -gain,
        "balance": wallet.balance,
        "table_id": table_id,
        "round": round_number,
        "actor_id": actor_id,
    }
    tx.send(_CHANGE_BALANCE if gain else _STAKE_ONLY, entry)
    tx.send(_INSERT, entry)


def set_balances(
    tx: Transaction,
    wanted: list[tuple[Wallet, int]],
    kind: Kind,
    now_ms: int,
    actor_id: int | None = None,
) -> None:
    for wallet, balance in wanted:
        if gain := balance - wallet.balance:
            post(tx, wallet, kind, now_ms, to_wallet=gain, actor_id=actor_id)


def stakes_at(tx: Transaction, table_id: int) -> list[tuple[int, int, int]]:
    """Return the scope, user and amount of each stake that a table holds."""
    held = func.sum(ledger.c.to_table)
    owner = ledger.c.scope, ledger.c.user_id
    query = select(*owner, held).where(ledger.c.table_id == table_id).group_by(*owner)
    rows = tx.execute(query.having(held != 0).order_by(ledger.c.user_id))
    return [(scope, user_id, int(amount)) for scope, user_id, amount in rows]


def worth_over_time(tx: Transaction, wallet: Wallet, most: int) -> list[tuple[int, int]]:
    """Return the time of each of the newest entries and the worth after it, oldest first."""
    query = select(ledger.c.at_ms, ledger.c.to_house).where(
        ledger.c.user_id == wallet.user_id,
        ledger.c.scope == wallet.scope,
        ledger.c.kind.not_in([Kind.STAKE.value, Kind.CARRIED.value]),
    )
    points, worth = [], wallet.worth
    for at_ms, to_house in tx.execute(query.order_by(ledger.c.id.desc()).limit(most)):
        points.append((at_ms, worth))
        worth += to_house
    return points[::-1]
