"""What the buttons on a table do. Each names the round or the decision that it was drawn for."""

from collections.abc import Callable
from typing import NamedTuple

from bot.casino.frame import Frame
from bot.casino.requests import RefusedError, Request, check_may_play
from bot.casino.sitting import Sitting, sit
from bot.casino.tables import link_to
from bot.store import tables, users
from bot.store.database import Transaction
from bot.store.tables import TableRow
from game import Move, Phase, Rules
from game.amounts import parse_bet
from game.errors import SnapshotError
from game.money import format_chips
from game.view import Position

MAX_LUCKY_WORD = 32
Action = Callable[[Sitting, Request], None]


class Question(NamedTuple):
    position: Position
    rules: Rules
    bet: int


def press(tx: Transaction, request: Request, table_id: int, action: Action) -> Frame:
    def act(sitting: Sitting) -> None:
        sitting.table.can_attach = request.can_attach
        action(sitting, request)
        if guest := sitting.table.guests.get(request.user_id):
            guest.name, guest.handle = request.name, request.handle

    row = _open_row(tx, request, table_id, lock=True)
    return sit(tx, row, request.now_ms, act, request.user_id)


def _open_row(tx: Transaction, request: Request, table_id: int, *, lock: bool) -> TableRow:
    row = tables.get(tx, table_id, lock=lock)
    if row is None or row.closed_ms is not None or row.channel_id != request.channel_id:
        raise RefusedError("This table has closed. Open a new one with `/blackjack start`.")
    if request.message_id and request.message_id < (row.message_id or 0):
        raise RefusedError(f"That's an old message. The table is now here: {link_to(row)}")
    # A newer message than we know of was posted just before a crash.
    row.message_id = request.message_id or row.message_id
    return row


def _look(tx: Transaction, request: Request, table_id: int) -> Sitting:
    row = _open_row(tx, request, table_id, lock=False)
    try:
        return Sitting(tx, row, request.now_ms, request.user_id, lock=False)
    except SnapshotError:
        raise RefusedError(
            "This table can't be read. `/blackjack end` returns its stakes."
        ) from None


def _check_betting_on(sitting: Sitting, round_number: int) -> None:
    if sitting.game.phase.in_round:
        raise RefusedError("The cards are already dealt. You can bet again when this round ends.")
    if round_number != sitting.game.rounds_dealt + 1:
        raise RefusedError("That was for an earlier round, so nothing changed. Bet again to play.")


def _check_deciding(sitting: Sitting, request: Request, decision: int) -> None:
    game = sitting.game
    if not game.phase.in_round:
        raise RefusedError("That round is over. Place a bet to play the next one.")
    me = next((player for player in game.players if player.id == request.user_id), None)
    if me is None:
        raise RefusedError("You're not in this round. Take a free seat to play the next one.")
    if not me.hands:
        raise RefusedError("You're not in this round. You can bet as soon as it ends.")
    if game.turn and game.turn is not me:
        raise RefusedError(f"It's not your turn: <@{game.turn.id}> is playing.")
    if decision != game.decision:
        raise RefusedError("The hand had moved on before that click, so it changed nothing.")
    if game.phase is Phase.INSURANCE and me.insurance is not None:
        raise RefusedError("Your insurance is settled. We're waiting for the others to answer.")


def take_seat(sitting: Sitting, request: Request) -> None:
    if sitting.game.is_seated(request.user_id):
        raise RefusedError("You already have a seat.")
    check_may_play(sitting.tx, request)
    _seat(sitting, request)


def _seat(sitting: Sitting, request: Request) -> None:
    money = sitting.balance_of(request.user_id)
    _check_not_broke(sitting, money)
    sitting.table.seat(request.user_id, request.name, request.handle, money)
    users.note_visit(sitting.tx, request.user_id, sitting.row.id)


def _check_not_broke(sitting: Sitting, money: int) -> None:
    least = sitting.game.rules.min_bet
    if money < least and not sitting.table.tournament:
        raise RefusedError(
            f"You have {format_chips(money)} chips, and the minimum bet is {format_chips(least)}. "
            "`/blackjack daily` gives you more."
        )


def bet(
    sitting: Sitting, request: Request, round_number: int, typed: str | None, lucky_word: str = ""
) -> None:
    """Bet an amount as it was typed, or with None the same as last time."""
    _check_betting_on(sitting, round_number)
    check_may_play(sitting.tx, request)
    if len(lucky_word) > MAX_LUCKY_WORD:
        raise RefusedError(f"A lucky word has at most {MAX_LUCKY_WORD} characters.")
    if not sitting.game.is_seated(request.user_id):
        _seat(sitting, request)
    player = sitting.game.player(request.user_id)
    money = player.money + player.at_risk
    _check_not_broke(sitting, money)
    if typed is not None:
        amount = parse_bet(typed, money, sitting.game.rules)
    elif not (amount := sitting.table.guests[request.user_id].last_bet):
        raise RefusedError("You have no earlier bet at this table. Choose an amount.")
    # Half an emoji cannot be hashed, and would stop the deal.
    lucky_word = lucky_word.encode(errors="replace").decode()
    sitting.table.bet(request.user_id, amount, str(request.id), lucky_word)


def deal(sitting: Sitting, request: Request, round_number: int) -> None:
    _check_betting_on(sitting, round_number)
    waiting = sitting.table.yet_to_bet
    if not sitting.game.is_seated(request.user_id) or request.user_id in waiting:
        raise RefusedError("Place a bet first.")
    if waiting:
        mentions = ", ".join(f"<@{user_id}>" for user_id in waiting)
        raise RefusedError(f"Still waiting for a bet from {mentions}, or for the countdown.")
    sitting.table.deal()


def leave(sitting: Sitting, request: Request) -> None:
    sitting.table.leave(request.user_id)


def move(sitting: Sitting, request: Request, decision: int, move: Move) -> None:
    _check_deciding(sitting, request, decision)
    sitting.table.play(request.user_id, move)


def insure(sitting: Sitting, request: Request, decision: int, take: bool) -> None:
    _check_deciding(sitting, request, decision)
    sitting.table.insure(request.user_id, take)


def purse(tx: Transaction, request: Request, table_id: int, round_number: int) -> tuple[int, Rules]:
    """Say how much the user could bet, before they are asked to type an amount."""
    sitting = _look(tx, request, table_id)
    _check_betting_on(sitting, round_number)
    check_may_play(tx, request)
    if not sitting.game.is_seated(request.user_id):
        sitting.table.check_open_to_newcomers()
    wallet = sitting.wallets.get(request.user_id)
    money = wallet.balance if wallet else sitting.table.options.money
    money += sum(player.at_risk for player in sitting.game.players if player.id == request.user_id)
    _check_not_broke(sitting, money)
    return money, sitting.game.rules


def question(tx: Transaction, request: Request, table_id: int, decision: int) -> Question:
    sitting = _look(tx, request, table_id)
    if not sitting.table.options.hints:
        raise RefusedError("Hints are turned off at this table.")
    _check_deciding(sitting, request, decision)
    game = sitting.game
    return Question(game.position(request.user_id), game.rules, game.player(request.user_id).bet)
