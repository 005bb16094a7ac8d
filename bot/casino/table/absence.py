"""What a table does when its clock runs out."""

from bot.casino.table import clock
from bot.casino.table.guest import Notice
from bot.casino.table.status import Closed, Wait
from bot.casino.table.table import Table
from game import Move, Phase

MISSES_ALLOWED = 1


def time_out(table: Table) -> None:
    game = table.game
    if not table.mode.has_a_clock:
        table.close(Closed.IDLE)  # which stays any hand, and reveals the shoe
    elif game.phase is Phase.PLAYING:
        for user_id in clock.overdue(table):
            _miss_turn(table, user_id)
            while game.rules.together and game.legal_moves(user_id):  # split hands share a clock
                _miss_turn(table, user_id)
    elif game.phase is Phase.INSURANCE:
        for user_id in table.questions:
            table.insure(user_id, take=False, automatic=True)
    elif table.waiting_for[0] is Wait.BETS:
        for user_id in table.yet_to_bet:
            _miss_round(table, user_id)
        if not table.end_if_over():
            table.deal()
    else:
        table.close(Closed.IDLE)


def _miss_turn(table: Table, user_id: int) -> None:
    guest, number = table.guests[user_id], table.game.rounds_dealt
    if guest.timed_out_in != number:  # split hands are one absence
        guest.missed_turns += 1
    guest.timed_out_in = number
    if guest.missed_turns > MISSES_ALLOWED:
        table.leave(user_id, Notice.MISSED_TURNS)
    else:
        table.play(user_id, Move.STAY, automatic=True)


def _miss_round(table: Table, user_id: int) -> None:
    guest = table.guests[user_id]
    guest.missed_rounds += 1
    if guest.missed_rounds > MISSES_ALLOWED:
        table.leave(user_id, Notice.MISSED_ROUNDS)
    else:
        table.mode.on_missed_bet(table, user_id)
