"""A season, as it is followed, ended, announced and looked up."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.casino.economy.leaderboards import Leaderboard, Ranked
from bot.casino.hooks import Title, title_news
from bot.casino.markup import countdown, date
from bot.casino.settings import Settings
from bot.features.seasons.ending import GRACE_MS
from bot.features.seasons.queries import Placing
from bot.features.seasons.rules import Outlook, Podium, ranking_of
from bot.render import reports, standings, wording
from bot.store.seasons import Season, Stage
from bot.text.language import Language
from game.words import Chips, Phrase, phrase, plural

_RANKED_BY = {
    "net": phrase("Ranked by net winnings at the tables."),
    "worth": phrase("Ranked by bankroll, in which daily chips, gifts and prizes count."),
}
_NEXT_BY = {
    "net": phrase("The next season will rank net winnings."),
    "worth": phrase("The next season will rank bankrolls."),
}
_TIES = phrase("A tie goes to whoever played more rounds, and then to whoever got there first.")


def under_way(say: Language, outlook: Outlook, board: Leaderboard, *, public: bool = False) -> str:
    season, least = outlook.season, outlook.ranking.least_rounds
    title = phrase("Season {number}", number=season.number)
    lines = [f"**{say(title if public else _own_place(season, board) or title)}**"]
    lines += standings.lines(say, board, public=public) or [say("Nobody has a place yet.")]
    if board.is_banned and not public:
        lines.append(say(standings.BANNED))
    needs = plural("A place takes {count} round.", "A place takes {count} rounds.", least)
    notes = [_RANKED_BY[season.measure], needs]
    if any(a.amount == b.amount for a, b in pairwise(board.rows)):
        notes.append(_TIES)
    ending = [_when_it_ends(season)]
    if outlook.next_measure != season.measure:
        ending.append(_NEXT_BY[outlook.next_measure])
    return "\n".join([*lines, *("-# " + " ".join(map(say, each)) for each in (notes, ending))])


def _own_place(season: Season, board: Leaderboard) -> Phrase | None:
    if board.own:
        return phrase(
            "You're #{place} in season {number}", place=board.own.place, number=season.number
        )
    if board.is_banned or season.stage != Stage.OPEN:
        return None
    return plural(
        "You need {count} more round for a place in season {number}",
        "You need {count} more rounds for a place in season {number}",
        board.ranking.least_rounds - board.own_rounds,
        number=season.number,
    )


def _when_it_ends(season: Season) -> Phrase:
    if season.stage != Stage.OPEN:
        return phrase("The season is ending. Its podium comes once no hand is in play.")
    if not season.ends_ms:
        return phrase("This season runs until a manager ends it.")
    return phrase(
        "This season ends {when}, on {time}.",
        when=countdown(season.ends_ms),
        time=date(season.ends_ms),
    )


def _nobody_placed(least_rounds: int) -> Phrase:
    return plural(
        "There is no champion, since a place takes {count} round.",
        "There is no champion, since a place takes {count} rounds.",
        least_rounds,
    )


def question(say: Language, outlook: Outlook) -> str:
    asked = say(
        "**End season {number}?** Betting stops, and bets not yet dealt come back. A hand in play "
        "has {grace} to finish, and then stays as it is. I then post the podium here, and **every "
        "bankroll and net in this server starts afresh**. That can't be undone.",
        number=outlook.season.number,
        grace=wording.duration(GRACE_MS // 1000),
    )
    if outlook.anyone_placed:
        return f"{asked}\n-# {say(_RANKED_BY[outlook.season.measure])}"
    return f"{asked}\n⚠️ {say(_nobody_placed(outlook.ranking.least_rounds))}"


def _placings(
    say: Language, season: Season, rows: Sequence[Placing], reader_id: int | None = None
) -> Iterator[str]:
    for row in rows:
        yours, signed = row.user_id == reader_id, season.measure == "net"
        yield reports.ranked(say, Ranked(*row), yours=yours, signed=signed)
    notes = [_RANKED_BY[season.measure]]
    if any(a.amount == b.amount and a.place != b.place for a, b in pairwise(rows)):
        notes.append(_TIES)
    yield "-# " + " ".join(map(say, notes))


def announcement(
    say: Language, season: Season, rows: Sequence[Placing], server: Settings, times_won: int
) -> str:
    """Tell of a season's end. `times_won` counts the champion's seasons, with this one."""
    lines = [say("🏆 **Season {number} is over!**", number=season.number)]
    if rows:
        lines += _placings(say, season, [row for row in rows if row.place <= 3])
    else:
        lines.append(say(_nobody_placed(ranking_of(season, server).least_rounds)))
    if rows and rows[0].place == 1:  # or else the champion has just been forgotten
        champion = wording.name(rows[0].name, rows[0].user_id)
        lines[0] += " " + say("{player} is the champion.", player=champion)
        lines += map(say, title_news(server, Title.SEASON, times_won, champion))
    lines.append(say("Everyone starts the next with {amount}.", amount=Chips(server.money)))
    return "\n".join(lines)


def past(say: Language, podium: Podium, reader_id: int) -> str:
    season = podium.season
    title = say(
        "**Season {number}** · ended {time}", number=season.number, time=date(season.ends_ms)
    )
    if not podium.rows:
        return "\n".join([title, say("Nobody is on its podium.")])
    return "\n".join([title, *_placings(say, season, podium.rows, reader_id)])
