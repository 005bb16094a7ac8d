"""What has happened at a table, for the ledger and the history to keep."""

from typing import NamedTuple

from bot.casino.table.decisions import Decision
from bot.casino.table.guest import Guest
from game.events import Event, Settled, ShoeRetired, Staked


class Played(NamedTuple):
    result: Settled
    decisions: list[Decision]


Happening = Staked | Played | ShoeRetired


def record(guests: dict[int, Guest], happened: list[Happening], event: Event) -> None:
    if isinstance(event, Settled):
        guest = guests[event.player_id]
        happened.append(Played(event, guest.decisions))
        guest.decisions = []
    else:
        happened.append(event)
