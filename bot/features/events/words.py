"""An event's message, from sign-up to podium."""

from collections.abc import Iterator
from itertools import pairwise

from discord import ButtonStyle

from bot.casino.hooks import Title, title_news
from bot.casino.markup import channels, countdown, mention
from bot.casino.settings import Settings
from bot.casino.table.guest import Notice
from bot.casino.table.modes.heat import BY_SIGN_UP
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
    Stage.UNREADABLE: phrase("This event was called off: one of its tables could not be read."),
    Stage.LAPSED: phrase("This event was called off: nobody started it."),
    Stage.MISSED: phrase("This event was called off: I was offline when it was due to start."),
    Stage.OUTSIDE: phrase(
        "This event was called off: Blackjack is no longer played in this channel."
    ),
}
WEEKDAYS = (
    phrase("Monday"),
    phrase("Tuesday"),
    phrase("Wednesday"),
    phrase("Thursday"),
    phrase("Friday"),
    phrase("Saturday"),
    phrase("Sunday"),
)
_NAME_LENGTH, _LEADERS = 16, 3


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
        scores = " · ".join(_score(say, event, score) for score in still_in)
        yield f"-# ✓ {scores}" if now.closed else f"-# {scores}"


def _score(say: Language, event: Event, score: Score) -> str:
    return f"{_name(event, score.user_id)}\xa0{say.short_chips(score.chips)}"


def _ending(say: Language, event: Event) -> Iterator[str]:
    if event.stage in _ENDINGS:
        yield say(_ENDINGS[event.stage])
    elif event.champion:
        yield "**" + say("🏆 {player} wins!", player=_name(event, event.champion)) + "**"
        yield from _places(say, event)
    elif event.champion is None:
        yield say("Nobody wins: no player who could win was left at the end.")
    else:
        yield say("This event is over.")


def podium(say: Language, event: Event, server: Settings, times_won: int) -> str:
    """The new message that announces the winner. `times_won` counts this event too."""
    champion = event.champion or 0
    title = say("🏆 {player} wins the event!", player=mention(champion))
    news = title_news(server, Title.EVENT, times_won, _name(event, champion))
    return "\n".join([f"## {title}", *_places(say, event), *map(say, news)])


def _places(say: Language, event: Event) -> Iterator[str]:
    for medal, score in zip("🥇🥈🥉", event.podium, strict=False):
        about = f" · {say(_why_out(score))}" if score.out else ""
        yield f"{medal} {_score(say, event, score)}{about}"
    for reason in _reasons(event):
        yield f"-# {say(reason)}"
    if event.prize:
        yield say("The prize of **{amount}** has been paid.", amount=Chips(event.prize))


def _why_out(score: Score) -> Phrase:
    match score.why_out:
        case Notice.BROKE:
            return phrase("out in round {number}", number=score.out_in_round)
        case Notice.LEFT:
            return phrase("forfeited in round {number}", number=score.out_in_round)
        case Notice.MISSED_ROUNDS:
            return phrase("out for two missed bets")
        case Notice.MISSED_TURNS:
            return phrase("out for two missed turns")
    return phrase("removed by a manager") if score.why_out else phrase("out before the end")


def _reasons(event: Event) -> Iterator[Phrase]:
    """Explain whatever the chips alone do not."""
    if not event.final:
        yield phrase("Nobody else went through, so there was no final.")
    for user_id in event.unranked:
        yield phrase(
            "{player} has left the server or is banned, and so takes no place.",
            player=_name(event, user_id),
        )
    pairs = list(pairwise(event.podium))
    if any(above.chips < below.chips for above, below in pairs):
        yield phrase("Whoever stays in longer ranks higher, whatever their chips.")
    if any(a.chips == b.chips and a.out_in_round == b.out_in_round for a, b in pairs):
        yield BY_SIGN_UP


def _buttons(say: Language, event_id: int, event: Event) -> list[list[Part]]:
    """A late tap on Sign up lands on My table, and one on Start on a button that asks first."""
    if event.is_over:
        return []
    cancel = button(say("Cancel event"), Action.ASK_TO_CANCEL, event_id)
    if event.stage is not Stage.SIGN_UP:
        find = button(say("My table"), Action.MY_TABLE, event_id, style=ButtonStyle.primary)
        return [[find], [cancel]]
    return [
        [
            button(say("Sign up"), Action.ENTER, event_id, style=ButtonStyle.success),
            button(say("Withdraw"), Action.WITHDRAW, event_id),
        ],
        [button(say("Start"), Action.START_EVENT, event_id), cancel],
    ]
