"""Every movement of chips, written together with the balance that it changes."""

from enum import StrEnum

from sqlalchemy import bindparam, func, insert, select

from bot.store.database import Transaction
from bot.store.schema import ledger, wallets
from bot.store.wallets import UPDATE_ONE, Wallet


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
    CARRIED = "carried"  # the sum of entries past their retention


_NEW_BALANCE = wallets.c.balance + bindparam("change")
_CHANGE_BALANCE = UPDATE_ONE.where(_NEW_BALANCE >= 0).values(
    balance=_NEW_BALANCE, worth=wallets.c.worth + bindparam("gain")
)
_INSERT = insert(ledger).inline()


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
    change = {"user": wallet.user_id, "in_scope": wallet.scope, "change": to_wallet}
    change["gain"] = gain = to_wallet + to_table
    if (to_wallet or gain) and tx.execute(_CHANGE_BALANCE, change).rowcount != 1:
        raise RuntimeError(f"wallet {wallet.user_id} in {wallet.scope} cannot pay {-to_wallet}")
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
    tx.execute(_INSERT, entry)


def set_balances(
    tx: Transaction,
    wanted: list[tuple[Wallet, int]],
    kind: Kind,
    now_ms: int,
    actor_id: int | None = None,
) -> None:
    """Bring many locked wallets to new balances, in two statements."""
    changes, entries = [], []
    for wallet, balance in wanted:
        if gain := balance - wallet.balance:
            who = {"user": wallet.user_id, "in_scope": wallet.scope}
            changes.append(who | {"change": gain, "gain": gain})
            entries.append(
                {"at_ms": now_ms, "kind": kind.value, "actor_id": actor_id, "balance": balance}
                | {"user_id": wallet.user_id, "scope": wallet.scope}
                | {"to_wallet": gain, "to_table": 0, "to_house": -gain}
            )
    if changes:
        tx.execute(_CHANGE_BALANCE, changes)
        tx.execute(_INSERT, entries)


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
