"""Check that no chip has been lost or invented."""

from collections import Counter
from dataclasses import dataclass

from bot.casino.table import state
from bot.store import books, tables
from bot.store.transaction import Transaction
from game.errors import NewerStateError, SnapshotError
from game.money import format_chips


@dataclass(frozen=True, slots=True)
class Audit:
    problems: list[str]
    entries: int
    wallets: int
    in_wallets: int
    on_tables: int
    house: int  # minus everything that it has paid out


def audit(tx: Transaction) -> Audit:
    totals, balances = books.ledger_totals(tx), books.held(tx, "balance")
    problems = [f"Ledger entry {entry} does not sum to zero." for entry in totals.lopsided]
    for key in sorted(balances.keys() | totals.wallets.keys()):
        if balances.get(key, 0) != totals.wallets[key]:
            problems.append(
                f"The wallet of user {key[1]} in {key[0]} holds "
                f"{format_chips(balances.get(key, 0))}, but its entries come to "
                f"{format_chips(totals.wallets[key])}."
            )
    problems += [
        f"The wallet of user {key[1]} in {key[0]} is ranked at {format_chips(worth)}, but its "
        f"entries come to {format_chips(totals.worths[key])}."
        for key, worth in books.held(tx, "worth").items()
        if worth != totals.worths[key]
    ]
    stakes: Counter[tuple[int, int]] = Counter()
    unread = set()
    for row in tables.all_open(tx):
        table_id = row.id
        try:
            players = state.load(row).game.players
        except NewerStateError:
            unread.add(table_id)
            problems.append(f"Table {table_id} was saved by a later release. Audit with that one.")
        except SnapshotError as error:
            problems.append(f"Table {table_id} cannot be read. {error}")
        else:
            stakes.update({(table_id, player.id): player.at_risk for player in players})
    for key in sorted(stakes.keys() | totals.stakes.keys()):
        if stakes[key] != totals.stakes[key] and key[0] not in unread:
            problems.append(
                f"Table {key[0]} shows a stake of {format_chips(stakes[key])} for user {key[1]}, "
                f"but its entries come to {format_chips(totals.stakes[key])}."
            )
    in_wallets = sum(balances.values())
    return Audit(problems, totals.entries, len(balances), in_wallets, stakes.total(), totals.house)
