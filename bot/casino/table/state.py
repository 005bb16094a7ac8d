"""A table as it is stored: the game's snapshot and what Discord play adds to it."""

from bot.casino.table import decisions
from bot.casino.table.table import Table
from game import Blackjack, snapshot, stored
from game.errors import SnapshotError


def _from_1(data: stored.Data) -> None:
    rounds, contest = data["options"].pop("rounds"), data["tournament"]
    if rounds:
        contest |= {"rounds": rounds, "entrants": dict(contest["entrants"])}
    for guest in data["guests"].values():
        decisions.upgrade_from_1(guest["decisions"])


stored.embed(Blackjack, snapshot.dump, snapshot.load)
_FORMAT = stored.Format(Table, _from_1)


def dump(table: Table) -> str:
    table.guests = {user_id: table.guests[user_id] for user_id in table.user_ids}
    return _FORMAT.to_text(table)


def load(text: str) -> Table:
    table = _FORMAT.from_text(text)
    if not table.user_ids <= table.guests.keys():
        raise SnapshotError("It is damaged: a player has no name.")
    return table
