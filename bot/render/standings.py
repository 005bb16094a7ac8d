"""The lines that every leaderboard shares."""

from bot.casino.economy.leaderboards import Leaderboard
from bot.render.reports import ranked
from bot.text.language import Language
from game.words import phrase

BANNED = phrase("You have no place while you're banned.")


def lines(say: Language, board: Leaderboard, *, public: bool) -> list[str]:
    """List the page's places and, for its reader alone, their own wherever it is."""
    own = None if public else board.own
    rows = [*board.rows, own] if own and own not in board.rows else board.rows
    return [ranked(say, row, yours=row == own, signed=board.ranking.by == "net") for row in rows]
