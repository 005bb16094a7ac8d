"""An event's message, from sign-up to podium."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.casino.markup import channels, countdown
from bot.features.events.event import MOST_ENTRANTS, Event, Score, Stage
from bot.features.events.heats import Standings
from bot.features.events.stages import Progress
from bot.ids import Action
from bot.render import components, wording
from bot.render.layout import Box, Part, button
from bot.render.seat_text import tournament_chips
from bot.text.language import Language, language_for
from game.rules import name_of
from game.words import Chips, Phrase, phrase, plural

_ENDINGS = {
    Stage.CANCELLED: phrase("This event was cancelled."),
    Stage.TOO_FEW: phrase("This event was called off: it needed two players."),
    Stage.NO_THREADS: phrase(
        "This event was called off: Discord would not let me make its threads. I need "
        "**Create Public Threads** here."
    ),
    Stage.LAPSED: phrase("This event was called off: nobody started it."),
}
_NAME_LENGTH, _LEADERS = 16, 3


def thread_name(locale: str, event_id: int, number: int | None) -> str:
    """Its code tells it from another event's, for the bot as well as for players."""
    say, code = language_for(locale), f"{(event_id >> 22) % 10_000:04}"
    if number is None:
        return say("Final · event {code}", code=code)
    return say("Table {number} · event {code}", number=number, code=code)


def panel(now: Progress) -> Box:
    say, event = language_for(now.panel.locale), now.event
    terms = [
        phrase("{name} rules", name=name_of(event.rules)),
        plural("{count} round a table", "{count} rounds a table", event.rounds),
        tournament_chips(event.options.money),
    ]
    lines = [say("## Blackjack event"), "-# " + wording.labels(say, terms)]
    if event.prize and not event.is_over:
        lines.append(
            say("Prize: **{amount}** for the winner's bankroll.", amount=Chips(event.prize))
        )
    if event.stage is Stage.SIGN_UP:
        lines += _sign_up(say, event)
    else:
        lines += _ending(say, event) if event.is_over else _standings(say, now)
    if not event.is_over:
        rule = say(
            "Each table's winner goes to the final. Of equals, whoever signed up first wins. "
            "Anyone who never bets is out."
        )
        lines.append(f"-# {rule}")
    return components.panel("\n".join(lines), *_buttons(say, now.panel.id, event))


def _name(event: Event, user_id: int) -> str:
    name = event.entrants[user_id][0] if user_id else "–"
    return wording.name(
        name if len(name) <= _NAME_LENGTH else name[: _NAME_LENGTH - 1] + "…", user_id
    )


def _sign_up(say: Language, event: Event) -> Iterator[str]:
    if event.timed:
        yield say("It starts {when}.", when=countdown(event.due_ms))
    else:
        yield say("It starts when a manager taps **Start**.")
    yield say("**{count} of {most} signed up**", count=len(event.entrants), most=MOST_ENTRANTS)
    if event.entrants:
        yield ", ".join(_name(event, user_id) for user_id in event.entrants)


def _standings(say: Language, now: Progress) -> Iterator[str]:
    event = now.event
    if now.final:
        yield from _table(say, event, phrase("Final"), now.final, len(now.final.scores))
    for number, heat in enumerate(() if now.final else now.heats, 1):
        yield from _table(say, event, phrase("Table {number}", number=number), heat, _LEADERS)


def _table(say: Language, event: Event, title: Phrase, now: Standings, most: int) -> Iterator[str]:
    number = min(now.rounds_played + 1, event.rounds)
    state = phrase("Round {number} of {rounds}", number=str(number), rounds=event.rounds)
    where = channels([now.thread_id]) if now.thread_id and not now.closed else f"**{say(title)}**"
    yield " · ".join([where, say("finished") if now.closed else say(state)])
    still_in = [score for score in now.scores if not score.out][:most]
    if still_in:
        marks = ["✓ " * now.closed] + [""] * most
        yield "-# " + " · ".join(
            m + _score(say, event, s) for m, s in zip(marks, still_in, strict=False)
        )


def _score(say: Language, event: Event, score: Score) -> str:
    return f"{_name(event, score.user_id)}\xa0{say.short_chips(score.chips)}"


def _ending(say: Language, event: Event) -> Iterator[str]:
    if event.stage in _ENDINGS:
        yield say(_ENDINGS[event.stage])
    elif not event.champion:
        yield say("Nobody wins.") if event.champion is None else say("This event is over.")
    else:
        winner = _name(event, event.champion)
        yield "**" + say("🏆 {player} wins!", player=winner) + "**"
        for medal, score in zip("🥇🥈🥉", event.podium, strict=False):
            yield f"{medal} {_score(say, event, score)}"
        if event.prize:
            yield say("The prize of **{amount}** has been paid.", amount=Chips(event.prize))


def _buttons(say: Language, event_id: int, event: Event) -> list[list[Part]]:
    """As at a table, each keeps its place."""
    signing_up = event.stage is Stage.SIGN_UP
    players = [
        button(
            say("Sign up"), Action.ENTER, event_id, style=ButtonStyle.success, enabled=signing_up
        ),
        button(say("Withdraw"), Action.WITHDRAW, event_id, enabled=signing_up),
        button(
            say("My table"),
            Action.MY_TABLE,
            event_id,
            style=ButtonStyle.primary,
            enabled=not signing_up,
        ),
    ]
    hosts = [
        button(say("Start"), Action.START_EVENT, event_id, enabled=signing_up),
        button(say("Cancel event"), Action.ASK_TO_CANCEL, event_id),
    ]
    return [] if event.is_over else [players, hosts]
