"""What the buttons on a table do. Each names the round or the decision that it was drawn for."""

from collections.abc import Callable
from typing import NamedTuple

from bot.casino.markup import mention, mentions
from bot.casino.requests import RefusedError, Request, check_may_play
from bot.casino.table.frame import Frame
from bot.casino.table.lifecycle import link_to
from bot.casino.table.loaded import LoadedTable, change_table
from bot.casino.table.scene import Scene
from bot.store import tables, users
from bot.store.database import Transaction
from bot.store.tables import TableRow
from game import Move, Rules
from game.amounts import parse_bet
from game.errors import SnapshotError
from game.legality import too_poor
from game.view import Position
from game.words import joined, phrase

MAX_LUCKY_WORD = 32
Action = Callable[[LoadedTable, Request], None]


class Question(NamedTuple):
    position: Position
    rules: Rules
    bet: int


def press(tx: Transaction, request: Request, table_id: int, action: Action) -> Frame:
    def act(loaded: LoadedTable) -> None:
        loaded.table.can_attach = request.can_attach
        action(loaded, request)
        if guest := loaded.table.guests.get(request.user_id):
            guest.name, guest.handle = request.name, request.handle

    row = _open_row(tx, request, table_id, lock=True)
    return change_table(tx, row, request.now_ms, act, request.user_id)


def _open_row(tx: Transaction, request: Request, table_id: int, *, lock: bool) -> TableRow:
    row = tables.get(tx, table_id, lock=lock)
    if row is None or row.closed_ms is not None or row.channel_id != request.place.channel_id:
        raise RefusedError(phrase("This table has closed. Open a new one with `/blackjack start`."))
    if request.message_id and request.message_id < (row.message_id or 0):
        raise RefusedError(
            phrase("That's an old message. The table is now here: {link}", link=link_to(row))
        )
    # A newer message than we know of was posted just before a crash.
    row.message_id = request.message_id or row.message_id
    return row


def _look(tx: Transaction, request: Request, table_id: int) -> LoadedTable:
    row = _open_row(tx, request, table_id, lock=False)
    try:
        return LoadedTable(tx, row, request.now_ms, request.user_id, lock=False)
    except SnapshotError:
        raise RefusedError(
            phrase("This table can't be read. `/blackjack end` returns its stakes.")
        ) from None


def _check_betting_on(loaded: LoadedTable, round_number: int) -> None:
    if loaded.game.phase.in_round:
        raise RefusedError(
            phrase("The cards are already dealt. You can bet again when this round ends.")
        )
    if round_number != loaded.game.rounds_dealt + 1:
        raise RefusedError(
            phrase("That was for an earlier round, so nothing changed. Bet again to play.")
        )


def _check_deciding(loaded: LoadedTable, request: Request, decision: int) -> None:
    game = loaded.game
    if not game.phase.in_round:
        raise RefusedError(phrase("That round is over. Place a bet to play the next one."))
    me = next((player for player in game.players if player.id == request.user_id), None)
    if me is None:
        raise RefusedError(
            phrase("You're not in this round. Take a free seat to play the next one.")
        )
    if not me.hands:
        raise RefusedError(phrase("You're not in this round. You can bet as soon as it ends."))
    asked_at = loaded.table.questions.get(me.id)
    if game.turn and asked_at is None and game.rules.together:
        raise RefusedError(phrase("You have played your hand. We're waiting for the others."))
    if game.turn and asked_at is None:
        raise RefusedError(
            phrase("It's not your turn: {player} is playing.", player=mention(game.turn.id))
        )
    # Only your own move makes your click stale, where others play at the same time.
    if not (asked_at or game.decision) <= decision <= game.decision:
        raise RefusedError(
            phrase("The hand had moved on before that click, so it changed nothing.")
        )
    if asked_at is None and not loaded.table.guests[me.id].decisions:
        raise RefusedError(phrase("Insurance costs half your bet, and you can't afford it."))
    if asked_at is None:
        raise RefusedError(
            phrase("Your insurance is settled. We're waiting for the others to answer.")
        )


def take_seat(loaded: LoadedTable, request: Request) -> None:
    if loaded.game.is_seated(request.user_id):
        raise RefusedError(phrase("You already have a seat."))
    check_may_play(loaded.tx, request)
    _seat(loaded, request)


def _seat(loaded: LoadedTable, request: Request) -> None:
    money = loaded.balance_of(request.user_id)
    _check_not_broke(loaded, request, money)
    loaded.table.seat(request.user_id, request.name, request.handle, money)
    users.note_visit(loaded.tx, request.user_id, loaded.row.id)


def _check_not_broke(loaded: LoadedTable, request: Request, money: int) -> None:
    if money < loaded.game.rules.min_bet and not loaded.table.tournament:
        advice = loaded.refill(request.user_id).advice
        raise RefusedError(joined(too_poor(money, loaded.game.rules), advice))


def bet(
    loaded: LoadedTable,
    request: Request,
    round_number: int,
    typed: str | None,
    lucky_word: str = "",
) -> None:
    """Bet an amount as it was typed, or with None the same as last time."""
    _check_betting_on(loaded, round_number)
    check_may_play(loaded.tx, request)
    if len(lucky_word) > MAX_LUCKY_WORD:
        raise RefusedError(
            phrase("A lucky word has at most {most} characters.", most=MAX_LUCKY_WORD)
        )
    if not loaded.game.is_seated(request.user_id):
        _seat(loaded, request)
    player = loaded.game.player(request.user_id)
    money = player.money + player.at_risk
    _check_not_broke(loaded, request, money)
    if typed is not None:
        amount = parse_bet(typed, money, loaded.game.rules)
    elif not (amount := loaded.table.guests[request.user_id].last_bet):
        raise RefusedError(phrase("You have no earlier bet at this table. Choose an amount."))
    # Half an emoji cannot be hashed, and would stop the deal.
    lucky_word = lucky_word.encode(errors="replace").decode()
    loaded.table.bet(request.user_id, amount, str(request.id), lucky_word)


def deal(loaded: LoadedTable, request: Request, round_number: int) -> None:
    _check_betting_on(loaded, round_number)
    waiting = loaded.table.yet_to_bet
    if not loaded.game.is_seated(request.user_id) or request.user_id in waiting:
        raise RefusedError(phrase("Place a bet first."))
    if waiting:
        raise RefusedError(
            phrase(
                "Still waiting for a bet from {players}, or for the countdown.",
                players=mentions(waiting),
            )
        )
    loaded.table.deal()


def leave(loaded: LoadedTable, request: Request) -> None:
    loaded.table.leave(request.user_id)


def move(loaded: LoadedTable, request: Request, decision: int, move: Move) -> None:
    _check_deciding(loaded, request, decision)
    loaded.table.play(request.user_id, move)


def insure(loaded: LoadedTable, request: Request, decision: int, take: bool) -> None:
    _check_deciding(loaded, request, decision)
    loaded.table.insure(request.user_id, take)


def purse(tx: Transaction, request: Request, table_id: int, round_number: int) -> tuple[int, Rules]:
    """Say how much the user could bet, before they are asked to type an amount."""
    loaded = _look(tx, request, table_id)
    _check_betting_on(loaded, round_number)
    check_may_play(tx, request)
    if not loaded.game.is_seated(request.user_id):
        loaded.table.check_open_to_newcomers()
    wallet = loaded.wallets.get(request.user_id)
    money = wallet.balance if wallet else loaded.table.options.money
    money += sum(player.at_risk for player in loaded.game.players if player.id == request.user_id)
    _check_not_broke(loaded, request, money)
    return money, loaded.game.rules


def question(tx: Transaction, request: Request, table_id: int, decision: int) -> Question:
    loaded = _look(tx, request, table_id)
    if not loaded.table.options.hints:
        raise RefusedError(phrase("Hints are turned off at this table."))
    _check_deciding(loaded, request, decision)
    game = loaded.game
    return Question(game.position(request.user_id), game.rules, game.player(request.user_id).bet)


def look(tx: Transaction, request: Request, table_id: int) -> Scene:
    return _look(tx, request, table_id).scene()
