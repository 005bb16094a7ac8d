"""A leaderboard in words."""

from bot.casino.economy.leaderboards import Leaderboard
from bot.render.reports import ranked
from bot.text.language import Language


def leaderboard(say: Language, board: Leaderboard, *, public: bool = False) -> str:
    if board.ranking.by == "worth":
        lines = [say("**Biggest bankrolls** · page {page}", page=board.page)]
    else:
        lines = [say("**Net winnings** · page {page}", page=board.page)]
    own = None if public else board.own
    rows = board.rows + ([own] if own and own not in board.rows else [])
    lines += [ranked(say, row, yours=row == own, signed=board.ranking.by == "net") for row in rows]
    if not rows:
        lines.append(say("Nobody has played here yet."))
    elif board.is_banned and not public:
        lines.append("-# " + say("You have no place while you're banned."))
    elif not own and not public:
        lines.append("-# " + say("Play a round to get a place."))
    return "\n".join(lines)
