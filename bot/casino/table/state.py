"""A table as it is stored: the game's snapshot and what Discord play adds to it."""

from functools import partial

from bot.casino.place import Funds, Venue
from bot.casino.table import decisions
from bot.casino.table.modes.heat import Heat
from bot.casino.table.modes.mode import MODES, Mode
from bot.casino.table.modes.solo import Solo
from bot.casino.table.modes.tournament import Tournament
from bot.casino.table.status import Closed
from bot.casino.table.table import Table
from bot.store.tables import TableRow
from game import Blackjack, snapshot, stored
from game.errors import NewerStateError, SnapshotError


def _from_1(data: stored.Data, row: TableRow) -> None:
    rounds, contest = data["options"].pop("rounds"), data["tournament"]
    data["bank"] = {"funds": Funds.BANKROLLS, "scope": row.guild_id}
    if rounds:
        data["bank"] = {"funds": Funds.TOURNAMENT, "scope": row.id}
        contest |= {"rounds": rounds, "entrants": dict(contest["entrants"])}
    data["starter_left"] = not data["starter_id"]
    dealt = {str(player["id"]) for player in data["game"]["players"] if player["hands"]}
    for user_id, guest in data["guests"].items():
        guest["last_round"] = data["game"]["rounds_dealt"] if user_id in dealt else 0
        decisions.upgrade_from_1(guest["decisions"])


def _from_2(data: stored.Data) -> None:
    """Turn flags into a mode and a venue."""
    contest, starter_left = data.pop("tournament", None), data.pop("starter_left", False)
    if data.pop("solo", False):
        data |= {"mode": {"name": Solo.name, "version": 1}, "venue": Venue.PRIVATE_ANSWER}
    elif contest:
        name = Heat.name if contest.get("event_id") else Tournament.name
        data["mode"] = contest | {"name": name, "version": 1, "starter_left": starter_left}
    data["quick_bets"] = data.get("quick_bets", [])[:3]
    if "invited" in data.get("thread", ()):
        data["venue"] = Venue.PRIVATE_THREAD
    if "ended_by" in (evening := data.get("evening", {})):
        data["ending"], evening["ended_by"] = Closed.ENDED, evening["ended_by"] or None


def _dump_mode(mode: Mode) -> stored.Data:
    return {"name": mode.name, **(stored.Format(type(mode)).dump(mode))}


def _load_mode(data: stored.Data) -> Mode:
    fields = dict(data)
    if (kind := MODES.get(fields.pop("name"))) is None:
        raise NewerStateError
    return stored.Format(kind).load(fields)


stored.embed(Blackjack, snapshot.dump, snapshot.load)
stored.embed(Mode, _dump_mode, _load_mode)


def _format(row: TableRow) -> stored.Format[Table]:
    return stored.Format(Table, partial(_from_1, row=row), _from_2)


def dump(table: Table, row: TableRow) -> None:
    row.state = _format(row).to_text(table)


def load(row: TableRow) -> Table:
    table = _format(row).from_text(row.state)
    if not table.user_ids <= table.guests.keys():
        raise SnapshotError("It is damaged: a player has no name.")
    return table
