"""A leaderboard in words."""

from bot.casino.economy.leaderboards import Leaderboard
from bot.render import standings
from bot.text.language import Language


def leaderboard(say: Language, board: Leaderboard, *, public: bool = False) -> str:
    if board.ranking.by == "worth":
        title = say("**Biggest bankrolls** · page {page}", page=board.page)
    else:
        title = say("**Net winnings** · page {page}", page=board.page)
    places = standings.lines(say, board, public=public)
    lines = [title, *(places or [say("Nobody has a place yet.")])]
    if not public and not board.own:
        why = say(standings.BANNED) if board.is_banned else say("Play a round to get a place.")
        lines.append(f"-# {why}")
    return "\n".join(lines)
