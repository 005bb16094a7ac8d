"""A table as it is stored: the game's snapshot and what Discord play adds to it."""

from functools import partial

from bot.casino.place import Funds
from bot.casino.table import decisions
from bot.casino.table.table import Table
from bot.store.tables import TableRow
from game import Blackjack, snapshot, stored
from game.errors import SnapshotError


def _from_1(data: stored.Data, row: TableRow) -> None:
    rounds, contest = data["options"].pop("rounds"), data["tournament"]
    data["bank"] = {"funds": Funds.BANKROLLS, "scope": row.guild_id}
    if rounds:
        data["bank"] = {"funds": Funds.TOURNAMENT, "scope": row.id}
        contest |= {"rounds": rounds, "entrants": dict(contest["entrants"])}
    data["starter_left"] = not data["starter_id"]
    dealt = {str(player["id"]) for player in data["game"]["players"] if player["hands"]}
    for user_id, guest in data["guests"].items():
        guest["last_round"] = data["game"]["rounds_dealt"] * (user_id in dealt)
        decisions.upgrade_from_1(guest["decisions"])


stored.embed(Blackjack, snapshot.dump, snapshot.load)


def _format(row: TableRow) -> stored.Format[Table]:
    return stored.Format(Table, partial(_from_1, row=row))


def dump(table: Table, row: TableRow) -> None:
    row.state = _format(row).to_text(table)


def load(row: TableRow) -> Table:
    table = _format(row).from_text(row.state)
    if not table.user_ids <= table.guests.keys():
        raise SnapshotError("It is damaged: a player has no name.")
    return table
