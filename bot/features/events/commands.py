"""The command and the page that open an event, and the buttons on its message."""

from discord.app_commands import Range, choices, describe

from bot.casino.requests import RefusedError
from bot.casino.table.modes.tournament import USUAL_ROUNDS
from bot.features.events import chore, forms, page, series
from bot.features.events import rules as events
from bot.features.events.event import Terms, check_may_host
from bot.features.events.page import PageAction
from bot.features.events.series import Series
from bot.features.events.words import WEEKDAYS
from bot.ids import Action, Offer, confirming, custom_id
from bot.interactions import channel_pages
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.interactions.options import Amount, AmountOrNone, one_of, settings_from
from bot.store.chores import Kind
from bot.text.commands import listed
from game import CHIP
from game.rules import PRESETS
from game.words import phrase

feature = Feature(chores={Kind.EVENT: chore.run, Kind.SERIES: chore.repeat})
_DAYS = [day.text for day in WEEKDAYS]


@feature.command(
    "event", listed("Take sign-ups for a tournament of up to 49, with a final"), staff=True
)
@describe(
    starts_in=listed("Minutes until it starts (default when you tap Start)"),
    rounds=listed("Rounds at each table (default 10)"),
    prize=listed("Chips for the winner's bankroll"),
    money=listed("Tournament chips for each player (usually 1,000)"),
    rules=listed("The rules (usually Vegas)"),
    weekly=listed("Repeat it each week on this day"),
    at=listed("When a weekly event starts, in the server's time zone, such as 20:00"),
)
@choices(rules=one_of(*PRESETS), weekly=one_of(*_DAYS))
async def event(
    call: Call,
    starts_in: Range[int, 1, 10_080] | None = None,
    rounds: Range[int, 1, 100] = USUAL_ROUNDS,
    prize: AmountOrNone = 0,
    money: Amount | None = None,
    rules: str | None = None,
    weekly: str | None = None,
    at: str | None = None,
) -> None:
    terms = Terms(settings_from({}, {"money": money}, rules=rules), rounds, prize * CHIP)
    if weekly is None and at is None:
        await _open(call, terms, (starts_in or 0) * 60_000)
    elif weekly is None or at is None or starts_in:
        raise RefusedError(
            phrase("A weekly event needs both `weekly` and `at`, and takes no `starts_in`."),
            Offer(phrase("Weekly event"), PageAction.ASK_SERIES, (call.request.place.channel_id,)),
        )
    else:
        await _repeat(call, Series(terms, _DAYS.index(weekly), series.minute_of(at)))


async def _open(call: Call, terms: Terms, starts_in_ms: int) -> None:
    panel = await call.change(events.create, terms, starts_in_ms)
    await call.services.chores.wait_for(panel.chore)
    if (await call.read(page.programme, panel.channel_id)).event:
        await page.show(call, panel.channel_id)
    else:
        refused = phrase("Discord would not let me post in this channel.")
        await page.show(call, panel.channel_id, refused)


async def _repeat(call: Call, wanted: Series) -> None:
    panel = await call.change(series.begin, wanted)
    await page.show(call, panel.channel_id)


@feature.button(Action.EVENTS_PAGE, staff=True)
async def open_page(call: Call, channel_id: int = 0) -> None:
    await page.show(call, channel_pages.subject(call, channel_id))


@feature.button(PageAction.ASK_EVENT, PageAction.ASK_SERIES, staff=True)
async def ask_for_terms(call: Call, channel_id: int) -> None:
    channel_pages.move_to(call, channel_id)
    await call.read(check_may_host)
    now = await call.read(page.programme, channel_id)
    if call.action == PageAction.ASK_EVENT:
        form = forms.one_off(call.say, custom_id(PageAction.NEW_EVENT, channel_id), now.server)
    else:
        form_id = custom_id(PageAction.SET_SERIES, channel_id)
        form = forms.weekly(call.say, form_id, now.server, now.series)
    await call.reply.ask(form)


@feature.button(PageAction.NEW_EVENT, staff=True)
async def new_event(call: Call, channel_id: int) -> None:
    channel_pages.move_to(call, channel_id)
    await _open(call, forms.read_terms(call), forms.read_wait_ms(call))


@feature.button(PageAction.SET_SERIES, staff=True)
async def set_series(call: Call, channel_id: int) -> None:
    channel_pages.move_to(call, channel_id)
    now = await call.read(page.programme, channel_id)
    await _repeat(call, forms.read_series(call, now.series))


@feature.button(PageAction.RESUME_SERIES, staff=True)
async def resume_series(call: Call, channel_id: int) -> None:
    channel_pages.move_to(call, channel_id)
    await call.change(series.resume)
    await page.show(call, channel_id)


@feature.button(PageAction.STOP_SERIES, staff=True)
async def stop_series(call: Call, channel_id: int) -> None:
    channel_pages.move_to(call, channel_id)
    await call.change(series.stop)
    await page.show(call, channel_id, phrase("The event no longer repeats."))


@feature.button(Action.ENTER)
async def enter(call: Call, event_id: int) -> None:
    if await call.change(events.enter, event_id):
        text = phrase("You're in. I'll ping you at your table when it starts.")
    else:
        text = phrase("You're in. Pings are off, so tap **My table** when it starts.")
    await call.reply.tell(text)


@feature.button(Action.WITHDRAW)
async def withdraw(call: Call, event_id: int) -> None:
    await call.change(events.withdraw, event_id)
    await call.reply.tell(phrase("You are not in this event."))


@feature.button(Action.MY_TABLE)
async def find_table(call: Call, event_id: int) -> None:
    await call.reply.tell(await call.read(events.whereabouts, event_id))


@feature.button(Action.START_EVENT, staff=True)
async def start(call: Call, event_id: int) -> None:
    await call.change(events.start, event_id)
    await call.reply.tell(phrase("The event is starting."))


@feature.button(Action.ASK_TO_CANCEL, staff=True)
async def ask_to_cancel(call: Call, event_id: int) -> None:
    panel = await call.read(events.still_on, event_id)
    yes, no = confirming(phrase("Call it off"), Action.CANCEL_EVENT, event_id)
    if call.reply.is_private_page:
        no = Offer(phrase("Back"), Action.EVENTS_PAGE, (panel.channel_id,))
    await call.show(phrase("Call this event off, with no winner or prize?"), [yes, no])


@feature.button(Action.CANCEL_EVENT, staff=True)
async def cancel(call: Call, event_id: int) -> None:
    panel = await call.change(events.cancel, event_id)
    await page.show(call, panel.channel_id, phrase("This event was cancelled."))
