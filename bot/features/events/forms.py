"""The forms in which a manager sets an event up, and what their answers mean."""

from discord import ui

from bot.casino.requests import RefusedError
from bot.casino.settings import Settings
from bot.casino.table.modes.tournament import USUAL_ROUNDS
from bot.casino.table.plan import vegas_unless_chosen
from bot.features.events.event import MOST_PRIZE, Terms
from bot.features.events.series import Series, minute_of
from bot.features.events.words import WEEKDAYS
from bot.interactions.call import Call
from bot.interactions.feature import require
from bot.render.forms import field, form, select
from bot.text.language import Language
from game import CHIP
from game.amounts import MAX_LENGTH, parse_amount
from game.errors import BetError
from game.rules import PRESETS, name_of
from game.words import Chips, phrase

_ROUNDS = 3, 5, USUAL_ROUNDS, 20
_WAITS = {  # by minutes
    "0": phrase("When I tap Start"),
    "10": phrase("In 10 minutes"),
    "60": phrase("In an hour"),
    "1440": phrase("In a day"),
}
_FRIDAY, _EVENING = 4, 20 * 60


def one_off(say: Language, form_id: str, server: Settings) -> ui.Modal:
    waits = {minutes: say(label) for minutes, label in _WAITS.items()}
    return form(
        say("New event"),
        form_id,
        field(say("Starts"), None, select("starts_in", waits, "0")),
        *_terms(say, server, Terms({}, USUAL_ROUNDS, 0)),
    )


def weekly(say: Language, form_id: str, server: Settings, series: Series | None) -> ui.Modal:
    series = series or Series(Terms({}, USUAL_ROUNDS, 0), _FRIDAY, _EVENING)
    weekdays = {str(number): say(name) for number, name in enumerate(WEEKDAYS)}
    return form(
        say("Weekly event"),
        form_id,
        field(say("Day"), None, select("weekday", weekdays, str(series.weekday))),
        field(
            say("Time"),
            say(
                "In the server's time zone, {zone}. Change that under Settings.",
                zone=server.timezone.replace("_", " "),
            ),
            ui.TextInput(custom_id="time", default=f"{series.time_of_day:%H:%M}", max_length=12),
        ),
        *_terms(say, server, series.terms),
    )


def _terms(say: Language, server: Settings, terms: Terms) -> list[ui.Label[ui.Modal]]:
    presets = {each.name: say.value(name_of(each)) for each in PRESETS.values()}
    preset = terms.wishes.get("rules", vegas_unless_chosen(server).rules)
    lengths = {str(each): say.value(each) for each in sorted({*_ROUNDS, terms.rounds})}
    prize = str(terms.prize // CHIP) if terms.prize else None
    return [
        field(say("Rules"), None, select("rules", presets, preset)),
        field(say("Rounds at each table"), None, select("rounds", lengths, str(terms.rounds))),
        field(
            say("Prize"),
            say("Chips for the winner's bankroll. Leave it empty for none."),
            ui.TextInput(custom_id="prize", default=prize, required=False, max_length=MAX_LENGTH),
        ),
    ]


def read_terms(call: Call, earlier: Terms | None = None) -> Terms:
    """Whatever the form does not ask is kept from the `earlier` terms."""
    rules, rounds, typed = call.typed("rules"), call.typed("rounds"), call.typed("prize").strip()
    require(rules in PRESETS and rounds in map(str, range(1, 101)))
    try:
        prize = parse_amount(typed) if typed else 0
    except BetError:  # whose advice is about bets
        prize = None
    if prize is None or prize > MOST_PRIZE:
        raise RefusedError(
            phrase("A prize is a whole number of chips, up to {most}.", most=Chips(MOST_PRIZE))
        )
    return Terms((earlier.wishes if earlier else {}) | {"rules": rules}, int(rounds), prize)


def read_wait_ms(call: Call) -> int:
    require(call.typed("starts_in") in _WAITS)
    return int(call.typed("starts_in")) * 60_000


def read_series(call: Call, earlier: Series | None) -> Series:
    require(call.typed("weekday") in map(str, range(len(WEEKDAYS))))
    terms = read_terms(call, earlier.terms if earlier else None)
    return Series(terms, int(call.typed("weekday")), minute_of(call.typed("time")))
