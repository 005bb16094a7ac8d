"""Reach a table from one of its buttons, and play a hand. A move names its decision."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bot.casino.markup import mention
from bot.casino.requests import RefusedError, Request
from bot.casino.table import state
from bot.casino.table.frame import Frame
from bot.casino.table.guest import Tap
from bot.casino.table.lifecycle import table_here
from bot.casino.table.loaded import LoadedTable, change_table, current_frame
from bot.casino.table.scene import Scene
from bot.store import deletions, tables
from bot.store.deletions import Deletion
from bot.store.tables import TableRow
from bot.store.transaction import Transaction
from game import Move, Rules
from game.errors import SnapshotError
from game.view import Position
from game.words import Phrase, phrase

DOUBLE_TAP_MS = 1_000
T = TypeVar("T")
Step = Callable[[LoadedTable, Request], Phrase | None]  # returns anything to say privately


class Question(NamedTuple):
    position: Position
    rules: Rules
    bet: int


def press(
    tx: Transaction, request: Request, table_id: int, action: Step
) -> tuple[Frame, Phrase | None]:
    aside = None

    def act(loaded: LoadedTable) -> None:
        nonlocal aside
        loaded.table.can_attach = request.can_attach or loaded.table.venue.is_an_answer
        loaded.table.mode.check_takes_part(loaded.table, request.user_id)
        aside = action(loaded, request)
        if guest := loaded.table.guests.get(request.user_id):
            guest.name, guest.handle = request.name, request.handle

    row = _open_row(tx, request, table_id, lock=True)
    return change_table(tx, row, request.now_ms, act, request.user_id), aside


def refresh(tx: Transaction, request: Request, table_id: int) -> Frame:
    """Return the table as it is, to be shown in the message that was clicked."""
    return current_frame(tx, _open_row(tx, request, table_id, lock=True), request.now_ms)


def look(
    tx: Transaction, request: Request, table_id: int, query: Callable[[LoadedTable, Request], T]
) -> T:
    loaded = _read(tx, request, table_id)
    loaded.table.mode.check_takes_part(loaded.table, request.user_id)
    return query(loaded, request)


def scene(tx: Transaction, request: Request, table_id: int) -> Scene:
    return _read(tx, request, table_id).scene()


def _open_row(tx: Transaction, request: Request, table_id: int, *, lock: bool) -> TableRow:
    row = tables.get(tx, table_id, lock=lock)
    if row and row.is_solo and row.host_id == request.user_id:
        if row.closed_ms is not None:
            raise RefusedError(
                phrase(
                    "That hand is over. `/blackjack history` shows how it went, and "
                    "`/blackjack play` deals another."
                )
            )
        return row
    if row is None or row.closed_ms is not None or row.channel_id != request.place.channel_id:
        raise RefusedError(phrase("This table has closed. Open a new one with `/blackjack start`."))
    # A newer message than we know of was posted just before a crash.
    if lock and request.message_id and 0 < (row.message_id or 0) < request.message_id:
        deletions.add(tx, Deletion.of(row, row.message_id or 0))
    row.message_id = max(request.message_id or 0, row.message_id or 0) or None
    return row


def _read(tx: Transaction, request: Request, table_id: int) -> LoadedTable:
    row = _open_row(tx, request, table_id, lock=False)
    try:
        return LoadedTable(tx, row, request.now_ms, request.user_id, lock=False)
    except SnapshotError:
        raise RefusedError(
            phrase("This table can't be read. `/blackjack end` returns its stakes.")
        ) from None


def check_not_a_double_tap(
    loaded: LoadedTable, request: Request, button: str, spot: list[int]
) -> None:
    """Refuse a button's second tap, if the first has only just moved it on to another `spot`."""
    guest = loaded.table.guests[request.user_id]
    last, guest.tap = guest.tap, Tap(button, spot, request.now_ms)
    again = last and last.button == button and 0 <= request.now_ms - last.at_ms < DOUBLE_TAP_MS
    if last and again and last.spot != spot:
        raise RefusedError(
            phrase(
                "That looked like a double tap, so it changed nothing. Tap again if you meant it."
            )
        )


def _check_deciding(loaded: LoadedTable, request: Request, decision: int) -> None:
    table, game, user_id = loaded.table, loaded.game, request.user_id
    if not game.phase.in_round:
        raise RefusedError(phrase("That round is over."))
    if not any(player.id == user_id and player.hands for player in game.players):
        raise RefusedError(_watching(loaded, user_id))
    asked_at = table.questions.get(user_id)
    if game.turn and asked_at is None and game.rules.together:
        raise RefusedError(phrase("You have played your hand. We're waiting for the others."))
    if game.turn and asked_at is None:
        raise RefusedError(
            phrase("It's not your turn: {player} is playing.", player=mention(game.turn.id))
        )
    # Where others play at the same time, only your own move makes your click stale.
    if not (asked_at or game.decision) <= decision <= game.decision:
        raise RefusedError(
            phrase("The hand had moved on before that click, so it changed nothing.")
        )
    if asked_at is None and not table.guests[user_id].decisions and game.is_seated(user_id):
        raise RefusedError(phrase("Insurance costs half your bet, and you can't afford it."))
    if asked_at is None:
        raise RefusedError(
            phrase("Your insurance is settled. We're waiting for the others to answer.")
        )


def _watching(loaded: LoadedTable, user_id: int) -> Phrase:
    if loaded.table.is_ending:
        return phrase("This table closes when this round ends.")
    if loaded.game.is_seated(user_id):
        return phrase("You're not in this round, but you have a seat for the next.")
    if loaded.table.has_free_seat:
        return phrase("You're not in this round. **Join** takes a seat for the next one.")
    return phrase("You're not in this round, and every seat is taken.")


def move(loaded: LoadedTable, request: Request, decision: int, move: Move) -> None:
    _check_deciding(loaded, request, decision)
    player = loaded.game.player(request.user_id)
    hand = [loaded.game.rounds_dealt, len(player.hands), player.hands.index(player.hand)]
    check_not_a_double_tap(loaded, request, move, hand)
    loaded.table.play(request.user_id, move)


def insure(loaded: LoadedTable, request: Request, decision: int, take: bool) -> None:
    _check_deciding(loaded, request, decision)
    loaded.table.insure(request.user_id, take)


def leave(loaded: LoadedTable, request: Request) -> None:
    loaded.table.mode.check_may_leave(loaded.table, loaded.row.id)
    loaded.table.leave(request.user_id)


def leave_here(tx: Transaction, request: Request) -> Frame:
    return press(tx, request, table_here(tx, request).id, leave)[0]


def forfeit(loaded: LoadedTable, request: Request) -> None:
    loaded.table.leave(request.user_id)


def question(loaded: LoadedTable, request: Request, decision: int) -> Question:
    if not loaded.table.options.hints:
        raise RefusedError(phrase("Hints are turned off at this table."))
    _check_deciding(loaded, request, decision)
    game = loaded.game
    return Question(game.position(request.user_id), game.rules, game.player(request.user_id).bet)


def note_hint(tx: Transaction, request: Request, table_id: int, decision: int, best: str) -> None:
    """Nothing that is shown changes, so this is no new version."""
    row = _open_row(tx, request, table_id, lock=True)
    loaded = LoadedTable(tx, row, request.now_ms, request.user_id)
    _check_deciding(loaded, request, decision)
    loaded.table.guests[request.user_id].hint = str(best)
    state.dump(loaded.table, row)
    tables.save(tx, row)
