"""A season's end, as it is asked about, announced and looked up."""

from collections.abc import Sequence

from bot.casino.economy.leaderboards import Ranked
from bot.casino.markup import date
from bot.features.seasons.rules import GRACE_MS, Podium
from bot.render import reports, wording
from bot.text.language import Language
from game.words import Chips, Phrase, phrase

Rows = Sequence[tuple[int, int, str, int]]


def question(number: int) -> Phrase:
    return phrase(
        "End season {number}? Betting stops while the hands in play finish; after {grace} any that "
        "is left stays as it is. I then post the podium here, and **every bankroll and net in "
        "this server starts afresh**. That can't be undone.",
        number=number,
        grace=wording.duration(GRACE_MS // 1000),
    )


def _placings(say: Language, rows: Rows, reader_id: int | None = None) -> list[str]:
    lines = [reports.ranked(say, Ranked(*row), yours=row[1] == reader_id) for row in rows]
    return lines or [say("Nobody is on its podium.")]


def announcement(say: Language, number: int, rows: Rows, opening: int) -> str:
    return "\n".join(
        [
            say("🏆 **Season {number} is over!**", number=number),
            *_placings(say, [row for row in rows if row[0] <= 3]),
            say("Everyone starts the next with {amount}.", amount=Chips(opening)),
        ]
    )


def past(say: Language, podium: Podium, reader_id: int) -> str:
    title = say(
        "**Season {number}** · ended {time}", number=podium.number, time=date(podium.ended_ms)
    )
    return "\n".join([title, *_placings(say, podium.rows, reader_id)])
