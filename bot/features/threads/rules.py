"""Tables in threads of their own. Each is stored first; a chore then makes its thread."""

from typing import NamedTuple

from bot.casino import access, settings
from bot.casino.markup import mention, mentions, roles
from bot.casino.requests import RefusedError, Request
from bot.casino.settings import Settings
from bot.casino.table import starting, state, thread
from bot.casino.table.loaded import LoadedTable, change_table
from bot.casino.table.modes.heat import Heat
from bot.casino.table.plan import StartOptions
from bot.casino.table.thread import Thread
from bot.store import admission, chores, tables, users
from bot.store.chores import Chore
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game.errors import SnapshotError
from game.words import Phrase, joined, phrase


class Status(NamedTuple):
    row: TableRow
    thread: Thread | None  # None once the table has closed
    event_id: int = 0
    made_its_thread: bool = False  # or else it was started in one that was there


class Invitee(NamedTuple):
    """What Discord says of someone who is invited."""

    user_id: int
    is_member: bool = True
    is_bot: bool = False
    sees_channel: bool = True
    role_ids: list[int] | None = None  # if they are known
    manages: bool = False


class Invitation(NamedTuple):
    admitted: list[int]
    notes: list[Phrase]  # on each who will not be added to the thread


def _vet(tx: Transaction, request: Request, invitees: list[Invitee]) -> Invitation:
    found = Invitation([], [])
    for invitee in invitees:
        if why := _objection(tx, request, invitee):
            found.notes.append(why)
            continue
        found.admitted.append(invitee.user_id)
        if invitee.user_id != request.user_id and users.is_muted(tx, invitee.user_id):
            found.notes.append(
                phrase(
                    "{player} has pings off, so I did not add them to the thread. Mention them "
                    "there to bring them in.",
                    player=mention(invitee.user_id),
                )
            )
    return found


def _objection(tx: Transaction, request: Request, invitee: Invitee) -> Phrase | None:
    guild_id, who = request.place.guild_id, mention(invitee.user_id)
    known = admission.read(tx, guild_id, invitee.user_id)
    server = Settings.of(known.settings)
    if not invitee.is_member:
        return phrase("I couldn't add {player}, who is not in this server.", player=who)
    if invitee.is_bot:
        return phrase("I couldn't add {player}, because bots don't play.", player=who)
    if known.banned_until_ms > request.now_ms:
        return phrase("I couldn't add {player}, who is banned from Blackjack here.", player=who)
    if not invitee.sees_channel:
        return phrase("I couldn't add {player}, who can't see this channel.", player=who)
    if invitee.role_ids is not None and not access.has_a_role_for_play(
        server, guild_id, invitee.role_ids, manages=invitee.manages
    ):
        return phrase(
            "I couldn't add {player}, because Blackjack here is only for: {roles}",
            player=who,
            roles=roles(server.roles),
        )
    if known.break_until_ms > request.now_ms:  # which is their own business
        return phrase("I couldn't add {player}, who can't play at the moment.", player=who)
    return None


def check_may_open(tx: Transaction, request: Request, *, private: bool | None = None) -> Settings:
    """With `private` still to be chosen, either kind of thread will do."""
    access.check_in_server(request)
    server = access.check_may_play(tx, request)
    rights = request.thread_rights
    thread.check_rights(
        request, private=rights.private > rights.public if private is None else private
    )
    thread.check_may_hold_another(tx, request)
    thread.check_not_too_often(tx, request)
    return server


def choices(tx: Transaction, request: Request) -> tuple[Settings, bool]:
    """Return the server's settings for a new table, and whether they bind this member."""
    server = check_may_open(tx, request)
    return server, server.enforce and not access.is_staff(server, request)


def open_table(
    tx: Transaction,
    request: Request,
    asked: StartOptions,
    name: str,
    invitees: list[Invitee],
    private: bool,
) -> tuple[Chore, Invitation]:
    check_may_open(tx, request, private=private)
    thread.take_servers_turn(tx, request)
    name = " ".join("".join(c for c in name if c.isprintable() or c.isspace()).split())
    wanted = Thread(name[:100], request.id, invited=[] if private else None)
    invitation = _vet(tx, request, invitees)
    wanted.invite([request.user_id, *invitation.admitted])
    row = TableRow(
        request.id, request.place.guild_id, request.id, settings.public_locale(tx, request)
    )
    row.parent_id = request.parent_id or request.place.channel_id
    starting.open_in(tx, request, asked, row, wanted)
    chores.ask(tx, chore := thread.chore_of(row.id, row.guild_id))
    return chore, invitation


def invite(loaded: LoadedTable, request: Request, invitees: list[Invitee]) -> Phrase:
    own, row = loaded.table.thread, loaded.row
    if not own or own.invited is None or request.user_id != loaded.table.starter_id:
        raise RefusedError(phrase("Only the person who opened this table can invite to it."))
    access.check_not_banned(loaded.tx, request)
    if not invitees:
        raise RefusedError(phrase("Choose someone to invite."))
    user_ids, notes = _vet(loaded.tx, request, invitees)
    own.invite(user_ids)
    for user_id in user_ids:
        users.note_visit(loaded.tx, user_id, row.id)
    chores.ask(loaded.tx, thread.chore_of(row.id, row.guild_id))
    welcome = phrase("{players} can now play at this table.", players=mentions(user_ids))
    return joined(*([welcome, *notes] if user_ids else notes), between="\n")


def status(tx: Transaction, table_id: int) -> Status | None:
    if not (row := tables.get(tx, table_id, lock=False)):
        return None
    try:
        table = state.load(row)
    except SnapshotError:  # or erased, along with a player's data
        return Status(row, None, made_its_thread=row.host_id is not None)
    event_id = table.mode.event_id if isinstance(table.mode, Heat) else 0
    return Status(
        row, table.thread if row.closed_ms is None else None, event_id, bool(table.thread)
    )


def note_trying(tx: Transaction, table_id: int) -> None:
    if row := tables.get(tx, table_id, lock=True):
        table = state.load(row)
        assert table.thread
        table.thread.tried = True
        state.dump(table, row)
        tables.save(tx, row)


def move_in(tx: Transaction, table_id: int, thread_id: int, now_ms: int) -> bool:
    """Say whether the thread was free for it."""
    row = tables.get(tx, table_id, lock=True)
    if row is None or row.has_channel or tables.open_in_channel(tx, thread_id):
        return False
    tables.move(tx, table_id, thread_id)

    def begin(loaded: LoadedTable) -> None:
        assert loaded.table.thread
        loaded.row.channel_id, loaded.table.thread.name = thread_id, ""
        loaded.restart_clock()

    if row.closed_ms is None:
        change_table(tx, row, now_ms, begin)
    return True


def who_to_add(tx: Transaction, row: TableRow, user_ids: list[int], now_ms: int) -> list[int]:
    """Leave out guests who want no pings, since being added to a thread notifies."""
    allowed = access.who_can_play(tx, row.guild_id, user_ids, now_ms)
    return [each for each in allowed if each == row.host_id or not users.is_muted(tx, each)]


def note_brought_in(tx: Transaction, table_id: int, user_ids: list[int]) -> None:
    row = tables.get_open(tx, table_id, lock=True)
    if row and (table := state.load(row)).thread:
        table.thread.to_bring_in = [u for u in table.thread.to_bring_in if u not in user_ids]
        state.dump(table, row)
        tables.save(tx, row)
