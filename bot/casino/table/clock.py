"""How long a table waits, and for whom."""

import math

from bot.casino.table.guest import Turn
from bot.casino.table.status import Idle, Wait
from bot.casino.table.table import Table
from game import Phase

# When all play together there is one deadline, but nobody is cut off this soon after a move.
_GRACE_MS = 20_000
_PING_AFTER_MS = 10_000


def patience_ms(table: Table) -> int:
    return table.mode.patience_s(table, table.waiting_for[0]) * 1000


def is_idle(table: Table) -> bool:
    """Whether its deadline closes it, and hurries nobody."""
    return table.waiting_for[0] is Wait.IDLE or not table.mode.has_a_clock


def wind(table: Table, now_ms: int) -> int:
    """Start the clock of everyone with a new question, and return the next deadline."""
    questions, full_ms = table.questions, patience_ms(table)
    for user_id, guest in table.guests.items():
        old, question = guest.turn, questions.get(user_id)
        if question is None:
            guest.turn = None
        elif old is None or old.question != question:
            shared = table.game.rules.together and table.game.phase is Phase.PLAYING
            due_ms = now_ms + full_ms
            if shared and old and old.shared:
                due_ms = max(old.due_ms, now_ms + min(_GRACE_MS, full_ms))
            ping_s = math.ceil((now_ms + min(_PING_AFTER_MS, full_ms // 2)) / 1000)
            guest.turn = Turn(question, ping_s * 1000, due_ms, shared)
    if table.waiting_for[0] is Wait.IDLE:
        return _idle_until(table, now_ms + full_ms)
    return min((g.turn.due_ms for g in table.guests.values() if g.turn), default=now_ms + full_ms)


def _idle_until(table: Table, afresh_ms: int) -> int:
    """Return when an idle table closes. Only progress puts that off."""
    progress = table.mode.progress(table)
    if table.idle is None or progress > table.idle.progress or table.idle.until_ms > afresh_ms:
        table.idle = Idle(progress, afresh_ms)
    return table.idle.until_ms


def reset(table: Table) -> None:
    for guest in table.guests.values():
        guest.turn = None


def overdue(table: Table) -> list[int]:
    """Those whom the next deadline is for."""
    turns = {user_id: table.guests[user_id].turn for user_id in table.questions}
    dues = {user_id: turn.due_ms if turn else 0 for user_id, turn in turns.items()}
    return [user_id for user_id, due_ms in dues.items() if due_ms == min(dues.values())]


def pings_due(table: Table) -> dict[int, Turn]:
    """Those who keep others waiting. One who has just timed out has had their ping."""
    if len(table.game.players) < 2:
        return {}
    return {
        user_id: guest.turn
        for user_id, guest in table.guests.items()
        if guest.turn and guest.timed_out_in != table.game.rounds_dealt
    }
