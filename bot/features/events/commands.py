"""The command that opens an event, and the buttons on its message."""

from discord.app_commands import Range, choices, describe

from bot.casino import access
from bot.casino.table.modes.tournament import USUAL_ROUNDS
from bot.features.events import chore, stages
from bot.features.events import rules as events
from bot.ids import Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.interactions.options import Amount, AmountOrNone, one_of, settings_from
from bot.render import components
from bot.store.chores import Kind
from bot.text.commands import listed
from game import CHIP
from game.rules import PRESETS
from game.words import phrase

feature = Feature(chores={Kind.EVENT: chore.run})


@feature.command(
    "event", listed("Take sign-ups for a tournament of up to 49, with a final"), staff=True
)
@describe(
    starts_in=listed("Minutes until it starts (default when you tap Start)"),
    rounds=listed("Rounds at each table (default 10)"),
    prize=listed("Chips for the winner's bankroll"),
    money=listed("Tournament chips for each player (usually 1,000)"),
    rules=listed("The rules (usually Vegas)"),
)
@choices(rules=one_of(*PRESETS))
async def event(
    call: Call,
    starts_in: Range[int, 1, 10_080] | None = None,
    rounds: Range[int, 1, 100] = USUAL_ROUNDS,
    prize: AmountOrNone = 0,
    money: Amount | None = None,
    rules: str | None = None,
) -> None:
    wishes, wait_ms = (
        settings_from({}, {"money": money}, rules=rules),
        starts_in and starts_in * 60_000,
    )
    panel = await call.change(events.create, wishes, rounds, prize * CHIP, wait_ms)
    await call.services.chores.wait_for(panel.chore)
    now = await call.read(lambda tx, _: stages.progress(tx, panel.id))
    if now and not now.event.is_over:
        await call.reply.tell(phrase("The event is open for sign-ups."))
    else:
        await call.reply.tell(phrase("Discord would not let me post in this channel."))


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
    await call.read(access.check_staff)
    say = call.say
    choice = components.confirmation(say, say("Call it off"), Action.CANCEL_EVENT, event_id)
    await call.reply.tell(phrase("Close all its tables, with no winner or prize?"), choice)


@feature.button(Action.CANCEL_EVENT, staff=True)
async def cancel(call: Call, event_id: int) -> None:
    await call.change(events.cancel, event_id)
    await call.announce(phrase("This event was cancelled."))
