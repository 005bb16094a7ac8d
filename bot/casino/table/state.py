"""Version 1 of a table's stored state: the game's snapshot and what Discord play adds to it."""

import json
from dataclasses import fields

from bot.casino.settings import Options
from bot.casino.table.table import Closed, Guest, Table
from bot.casino.table.tournament import Tournament
from game import snapshot
from game.errors import SnapshotError

VERSION = 1
_OPTIONS = [field.name for field in fields(Options)]
_GUEST = [field.name for field in fields(Guest)]
_encode = json.JSONEncoder(separators=(",", ":")).encode


def dump(table: Table) -> str:
    contest = table.tournament
    return _encode(
        {
            "version": VERSION,
            "game": snapshot.dump(table.game),
            "options": {name: getattr(table.options, name) for name in _OPTIONS},
            "starter_id": table.starter_id,
            "tournament": contest
            and {"entrants": list(contest.entrants.items()), "contested": contest.contested},
            "guests": {
                user_id: {name: getattr(table.guests[user_id], name) for name in _GUEST}
                for user_id in table.user_ids
            },
            "can_attach": table.can_attach,
            "closed": table.closed,
        }
    )


def load(state: str) -> Table:
    try:
        data = json.loads(state)
        if data["version"] != VERSION:
            raise SnapshotError(f"This release cannot read table version {data['version']}.")
        options = Options(**data["options"])
        table = Table(
            game=snapshot.load(data["game"]),
            options=options,
            starter_id=data["starter_id"],
            can_attach=data["can_attach"],
            closed=Closed(data["closed"]) if data["closed"] else None,
        )
        if options.rounds:
            contest = data["tournament"]
            entrants = dict(contest["entrants"])
            table.tournament = Tournament(options.rounds, entrants, contest["contested"])
        table.guests = {user: Guest(**data["guests"][str(user)]) for user in table.user_ids}
    except (LookupError, TypeError, ValueError, RecursionError) as error:
        raise SnapshotError(f"The table's state is damaged: {error!r}") from error
    return table
