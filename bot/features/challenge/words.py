"""The daily challenge in words."""

from collections.abc import Iterator
from datetime import date, timedelta

from babel.dates import format_skeleton

from bot.casino.markup import countdown, mention
from bot.features.challenge.deals import PERFECT, Marked, Mistake
from bot.features.challenge.queries import Try
from bot.features.challenge.rules import Board, Standing
from bot.render import wording
from bot.text.language import Language
from game import explain
from game.strategy.situation import Situation
from game.words import Chips, Phrase, phrase, plural

_A_SLIP = 10  # points: a hand that loses fewer is yellow, and any other red


def bets(amount: int) -> Phrase:
    return plural("{count} bet", "{count} bets", Chips(amount, signed=True))


def progress(go: Try) -> Phrase:
    return phrase("You have played {number} of the ten hands.", number=len(go.hands))


def _title(say: Language, day: int, *, personal: bool) -> str:
    when = format_skeleton("yMd", date(1970, 1, 1) + timedelta(day), locale=say.code)
    if personal:
        return say("**Personal challenge, {date}**", date=when)
    return say("**Daily challenge, {date}**", date=when)


def _points(go: Try) -> Phrase:
    return phrase("{score} of {most} points", score=go.score, most=PERFECT)


def _streak(days: int) -> list[Phrase]:
    return [plural("{count} day running", "{count} days running", days)] if days > 1 else []


def invitation(say: Language, mine: Standing, *, personal: bool) -> str:
    lines = [_title(say, mine.day, personal=personal)]
    if mine.go:
        lines.append(say(progress(mine.go)))
    elif personal:
        lines.append(say("Ten hands of your own, and one try."))
    else:
        lines.append(say("Ten hands, the same for everyone here, and one try."))
    if mine.day < mine.today:
        lines.append(say("Finish yesterday's, and then today's is yours to play."))
    lines.append(
        say("Your decisions score, and luck doesn't. There is no clock, and no chips are staked.")
    )
    small_print = [*_streak(mine.streak), *explain.summary(mine.rules)[:-1]]
    return "\n".join([*lines, f"-# {wording.labels(say, small_print)}"])


def _square(hand: Marked) -> str:
    return "🟥" if hand.points_lost >= _A_SLIP else "🟨" if hand.points_lost else "🟩"


def squares(go: Try) -> str:
    return "".join(map(_square, go.hands))


def shared(say: Language, mine: Standing, go: Try, *, personal: bool) -> str:
    """It names no card and no move."""
    figures = wording.labels(say, [_points(go), *_streak(go.streak)])
    return "\n".join([_title(say, mine.day, personal=personal), squares(go), figures])


def result(say: Language, mine: Standing, go: Try) -> str:
    figures = _streak(go.streak)
    if mine.place:
        place = {"place": mine.place.number, "all": mine.place.of}
        figures.insert(0, phrase("Place {place} of {all} so far", **place))
    luck = phrase("Luck: {amount}", amount=bets(sum(hand.luck for hand in go.hands)))
    lines = [
        say("**You scored {points}**", points=_points(go)),
        squares(go),
        wording.labels(say, [*figures, luck]),
        *mistakes(say, go),
    ]
    notes = [
        say(
            "You lose a point for each hundredth of a bet that a move gives up. Luck is how far "
            "the cards beat that average, and never ranks."
        )
    ]
    if mine.day == mine.today:
        notes.append(say("The next challenge opens {when}.", when=countdown(mine.next_ms)))
    return "\n".join([*lines, f"-# {' '.join(notes)}"])


def mistakes(say: Language, go: Try) -> Iterator[str]:
    made = [(n, each) for n, hand in enumerate(go.hands, 1) for each in hand.mistakes]
    if not made:
        yield say("Every decision was right.")
    for number, mistake in made:
        yield f"- {say(_mistake(number, mistake))}"


def _mistake(number: int, mistake: Mistake) -> Phrase:
    return plural(
        "Hand {number}, {situation}: **{better}** beats {chosen} by {count} point.",
        "Hand {number}, {situation}: **{better}** beats {chosen} by {count} points.",
        mistake.points,
        number=number,
        situation=Situation.from_key(mistake.situation).name,
        better=explain.LABELS[mistake.better],
        chosen=explain.LABELS[mistake.chosen],
    )


def board(say: Language, shown: Board, reader_id: int) -> str:
    mine, scores = shown.mine, list(shown.scores.values())
    rows = [(scores.index(score) + 1, each, score) for each, score in shown.scores.items()]
    if mine.go and mine.place and reader_id not in shown.scores:
        rows.append((mine.place.number, reader_id, mine.go.score))
    lines = [f"**#{place}** {mention(each)} · {say.value(score)}" for place, each, score in rows]
    empty = say("Nobody has finished this challenge.")
    return "\n".join([_title(say, mine.day, personal=False), *(lines or [empty])])
