"""Read the whole ledger for an audit. Sums are Python's, which cannot overflow."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import select

from bot.store.schema import ledger, wallets
from bot.store.transaction import Transaction


@dataclass
class Totals:
    entries: int = 0
    house: int = 0
    wallets: Counter[tuple[int, int]] = field(default_factory=Counter)  # by scope and user
    worths: Counter[tuple[int, int]] = field(default_factory=Counter)  # likewise
    stakes: Counter[tuple[int, int]] = field(default_factory=Counter)  # by table and user
    lopsided: list[int] = field(default_factory=list)


def ledger_totals(tx: Transaction) -> Totals:
    totals = Totals()
    columns = ledger.c["id", "scope", "user_id", "table_id", "to_wallet", "to_table", "to_house"]
    rows = tx.execute(select(*columns).execution_options(yield_per=10_000))
    for entry_id, scope, user_id, table_id, to_wallet, to_table, to_house in rows:
        totals.entries += 1
        totals.house += to_house
        totals.wallets[scope, user_id] += to_wallet
        totals.worths[scope, user_id] -= to_house
        if to_table:
            totals.stakes[table_id or 0, user_id] += to_table
        if to_wallet + to_table + to_house:
            totals.lopsided.append(entry_id)
    return totals


def held(tx: Transaction, column: Literal["balance", "worth"]) -> dict[tuple[int, int], int]:
    rows = tx.execute(select(wallets.c.scope, wallets.c.user_id, wallets.c[column]))
    return {(scope, user_id): amount for scope, user_id, amount in rows}
