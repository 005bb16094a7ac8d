"""Stage a file's balances, then on one confirmation set them all.

They are set a part at a time, so that play goes on. Nothing can refuse a part, and a chore sees
every one through, so a crash delays an import but cannot leave half of it.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.casino import access, audit_log, hooks
from bot.casino.audit_log import Act, Details
from bot.casino.requests import RefusedError, Request
from bot.casino.table import state
from bot.casino.table.frame import Frame
from bot.casino.table.guest import Notice
from bot.casino.table.lifecycle import at_tables_of
from bot.casino.table.loaded import LoadedTable
from bot.casino.table.table import Table
from bot.features.imports import queries
from bot.ids import Action, Offer
from bot.store import chores, ledger, servers, tables, users, wallets
from bot.store.chores import Chore
from bot.store.transaction import Transaction
from game.errors import SnapshotError
from game.words import phrase

PART = 500
MAX_WALLETS = 500_000  # in one server
_PREVIEWS_KEPT, _EXAMPLES = 3, 5

CHOOSE_A_FILE = Offer(phrase("Choose a file"), "import-ask", style="primary")
BACK = Offer(phrase("Back"), Action.IMPORTS_PAGE)
_LAPSED = phrase(
    "That import was confirmed already, or its preview is out of date. Nothing more was done."
)


class Change(NamedTuple):
    user_id: int
    old: int | None
    new: int
    in_play: int


@dataclass(slots=True)
class Preview:
    opened: int = 0
    changed: int = 0
    same: int = 0
    gain: int = 0
    examples: list[Change] = field(default_factory=list)
    overstaked: list[int] = field(default_factory=list)  # have more in play than they would get

    def add(self, changes: list[Change]) -> None:
        for change in changes:
            self.opened += change.old is None
            self.same += change.old == change.new
            self.changed += change.old not in (None, change.new)
            self.gain += change.new - (change.old or 0)
        self.overstaked += [each.user_id for each in changes if each.in_play > each.new]
        self.examples = sorted(self.examples + changes, key=_interest, reverse=True)[:_EXAMPLES]


def _interest(change: Change) -> tuple[bool, int]:
    """Rank first the largest changes to bankrolls that exist, which is where harm could be done."""
    return change.old not in (None, change.new), abs(change.new - (change.old or 0))


def begin(tx: Transaction, request: Request, rows: int, packed: str | None, replaces: int) -> None:
    """Open a preview under this request's id. With its file, it can be read again another way."""
    guild_id = request.place.guild_id
    if replaces and not queries.drop_unconfirmed(tx, replaces, guild_id):
        raise RefusedError(_LAPSED, CHOOSE_A_FILE, BACK)
    for import_id in queries.unconfirmed(tx, guild_id)[_PREVIEWS_KEPT - 1 :]:
        queries.drop_unconfirmed(tx, import_id, guild_id)
    queries.add(tx, request.id, guild_id, request.now_ms, rows)
    if packed:
        queries.add_file(tx, request.id, guild_id, packed)


def file_of(tx: Transaction, request: Request, import_id: int) -> str:
    if packed := queries.file_of(tx, import_id, request.place.guild_id, request.now_ms):
        return packed
    raise RefusedError(_LAPSED, CHOOSE_A_FILE, BACK)


def stage(
    tx: Transaction, request: Request, part: int, amounts: dict[int, int], names: dict[int, str]
) -> list[Change]:
    queries.add_part(tx, request.id, part, amounts)
    if named := {user_id: names[user_id] for user_id in amounts if user_id in names}:
        queries.add_names(tx, request.id, request.place.guild_id, part, named)
    held = wallets.get(tx, request.place.bank.scope, amounts, lock=False)
    return [
        Change(user_id, held[user_id].worth, amount, held[user_id].in_play)
        if user_id in held
        else Change(user_id, None, amount, 0)
        for user_id, amount in amounts.items()
    ]


def keep_if_there_is_room(tx: Transaction, request: Request, opened: int) -> bool:
    """Drop this request's preview if its new wallets could take the server past its limit."""
    guild_id = request.place.guild_id
    if opened and queries.wallets_promised(tx, guild_id, request.id) + opened > MAX_WALLETS:
        queries.drop_unconfirmed(tx, request.id, guild_id)
        return False
    return True


def cancel(tx: Transaction, request: Request, import_id: int) -> None:
    if not queries.drop_unconfirmed(tx, import_id, request.place.guild_id):
        raise RefusedError(_LAPSED, CHOOSE_A_FILE, BACK)


def confirm(tx: Transaction, request: Request, import_id: int) -> None:
    guild_id = request.place.guild_id
    servers.settings(tx, guild_id, lock=True)  # against the end of a season
    access.check_in_season(tx, request)
    rows = queries.confirm(tx, import_id, guild_id, request.user_id, request.now_ms)
    if rows is None:
        raise RefusedError(_LAPSED, CHOOSE_A_FILE, BACK)
    audit_log.record(tx, request, Details(Act.IMPORT, bankrolls=rows))
    chores.ask(tx, Chore(chores.Kind.IMPORT, guild_id, guild_id))


def apply_part(tx: Transaction, guild_id: int, now_ms: int) -> list[int] | None:
    """Set the next part, if there is one, and list whoever has too much in play to be set yet.

    Chips in play count towards a balance, as they do in an export.
    """
    if not (part := queries.take_part(tx, guild_id)):
        return None
    wallets.create_empty(tx, guild_id, part.amounts)
    wanted, later = [], {}
    for user_id, wallet in wallets.get(tx, guild_id, part.amounts, lock=True).items():
        if (amount := part.amounts[user_id]) < wallet.in_play:
            later[user_id] = amount
        else:
            wanted.append((wallet, amount - wallet.in_play))
        if user_id in part.names and not wallet.name:
            wallet.name = part.names[user_id]
            wallets.save_statistics(tx, wallet)
    ledger.set_balances(tx, wanted, ledger.Kind.IMPORT, now_ms, part.confirmed_by)
    if later:
        queries.put_off(tx, part, later)
    return list(later)


def release_stakes(tx: Transaction, guild_id: int, user_id: int, now_ms: int) -> list[Frame]:
    """Unseat a user wherever they have a stake: a bet comes back, and a dealt hand stays."""

    def has_a_stake(table: Table) -> bool:
        staked = (each.id for each in table.game.seated if each.at_risk)
        return table.mode.for_bankroll and user_id in staked

    def unseat(loaded: LoadedTable) -> None:
        if has_a_stake(loaded.table):
            loaded.table.leave(user_id, Notice.REMOVED)

    users.lock(tx, user_id)
    # Looking first saves redrawing their tables every time that the import checks on them.
    for table_id in users.open_tables_visited(tx, user_id, guild_id):
        try:
            row = tables.get(tx, table_id, lock=False)
            must_act = row is not None and has_a_stake(state.load(row))
        except SnapshotError:
            must_act = True  # which sets it aside, and so returns its stakes
        if must_act:
            return at_tables_of(tx, user_id, now_ms, unseat, guild_id)
    return []


def still_to_set(tx: Transaction, request: Request, import_id: int) -> list[int] | None:
    return queries.still_to_set(tx, import_id)


hooks.on_prune(queries.prune)
