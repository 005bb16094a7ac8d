"""Stage a file's balances, then on one confirmation set them all.

They are set a part at a time, so that play goes on. Nothing can refuse a part, and a chore sees
every one through, so a crash delays an import but cannot leave half of it.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.casino import access, audit_log, hooks
from bot.casino.audit_log import Act, Details
from bot.casino.requests import RefusedError, Request
from bot.features.imports import queries
from bot.store import chores, ledger, servers, wallets
from bot.store.chores import Chore
from bot.store.transaction import Transaction
from game.words import phrase

PART = 500
_EXAMPLES = 5


class Change(NamedTuple):
    user_id: int
    old: int | None
    new: int


@dataclass(slots=True)
class Preview:
    opened: int = 0
    changed: int = 0
    same: int = 0
    gain: int = 0
    examples: list[Change] = field(default_factory=list)

    def add(self, changes: list[Change]) -> None:
        for change in changes:
            self.opened += change.old is None
            self.same += change.old == change.new
            self.changed += change.old not in (None, change.new)
            self.gain += change.new - (change.old or 0)
        news = self.examples + [each for each in changes if each.old != each.new]
        self.examples = sorted(news, key=lambda each: -abs(each.new - (each.old or 0)))[:_EXAMPLES]


def begin(tx: Transaction, request: Request, rows: int) -> None:
    queries.add(tx, request.id, request.place.guild_id, request.now_ms, rows)


def stage(tx: Transaction, request: Request, part: int, amounts: dict[int, int]) -> list[Change]:
    queries.add_part(tx, request.id, part, amounts)
    held = wallets.get(tx, request.place.bank.scope, amounts, lock=False)
    return [
        Change(user_id, held[user_id].worth if user_id in held else None, amount)
        for user_id, amount in amounts.items()
    ]


def confirm(tx: Transaction, request: Request, import_id: int) -> None:
    guild_id = request.place.guild_id
    servers.settings(tx, guild_id, lock=True)  # against the end of a season
    access.check_in_season(tx, request)
    rows = queries.confirm(tx, import_id, guild_id, request.user_id, request.now_ms)
    if rows is None:
        raise RefusedError(
            phrase(
                "That import was confirmed already, or is over an hour old. Nothing more was done."
            )
        )
    audit_log.record(tx, request, Details(Act.IMPORT, bankrolls=rows))
    chores.ask(tx, Chore(chores.Kind.IMPORT, guild_id, guild_id))


def apply_part(tx: Transaction, guild_id: int, now_ms: int) -> bool:
    """Say whether there was one. Chips in play count towards a balance, as they do in an export."""
    if not (found := queries.take_part(tx, guild_id)):
        return False
    actor_id, amounts = found
    wallets.create_empty(tx, guild_id, amounts)
    held = wallets.get(tx, guild_id, amounts, lock=True).values()
    wanted = [(each, max(amounts[each.user_id] - each.in_play, 0)) for each in held]
    ledger.set_balances(tx, wanted, ledger.Kind.IMPORT, now_ms, actor_id)
    return True


def is_running(tx: Transaction, request: Request) -> bool:
    return queries.any_confirmed(tx, request.place.guild_id)


hooks.on_prune(queries.drop_one_unconfirmed)
