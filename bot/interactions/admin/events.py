"""The command that opens an event, and the buttons on its message."""

from discord import Interaction
from discord.app_commands import Range, choices, command, describe

from bot.casino import access
from bot.casino.events import running, signing_up
from bot.casino.table.tournament import USUAL_ROUNDS
from bot.interactions.admin.staff import managing
from bot.interactions.call import Call
from bot.interactions.options import Amount, AmountOrNone, Commands, one_of, settings_from
from bot.render import components
from bot.render.ids import Action
from bot.text.commands import listed
from game import CHIP
from game.rules import PRESETS
from game.words import phrase


@command(description=listed("Take sign-ups for a tournament of up to 49, with a final"))
@describe(
    starts_in=listed("Minutes until it starts (default when you tap Start)"),
    rounds=listed("Rounds at each table (default 10)"),
    prize=listed("Chips for the winner's bankroll"),
    money=listed("Tournament chips for each player (usually 1,000)"),
    rules=listed("The rules (usually Vegas)"),
)
@choices(rules=one_of(*PRESETS))
async def event(
    interaction: Interaction,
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
    async with managing(interaction) as call:
        panel = await call.change(signing_up.create, wishes, rounds, prize * CHIP, wait_ms)
        await call.services.chores.wait_for(panel.chore)
        now = await call.read(lambda tx, _: running.progress(tx, panel.id))
        if now and not now.event.is_over:
            await call.reply.tell(phrase("The event is open for sign-ups."))
        else:
            await call.reply.tell(phrase("Discord would not let me post in this channel."))


async def press(call: Call, action: Action, event_id: int) -> None:
    if action is Action.MY_TABLE:
        await call.reply.tell(await call.read(signing_up.whereabouts, event_id))
        return
    if action is Action.WITHDRAW:
        await call.change(signing_up.withdraw, event_id)
        text = phrase("You are not in this event.")
    elif await call.change(signing_up.enter, event_id):
        text = phrase("You're in. I'll ping you at your table when it starts.")
    else:
        text = phrase("You're in. Pings are off, so tap **My table** when it starts.")
    await call.reply.tell(text)


async def press_as_host(call: Call, action: Action, event_id: int) -> None:
    if action is Action.START_EVENT:
        await call.change(signing_up.start, event_id)
        await call.reply.tell(phrase("The event is starting."))
    elif action is Action.ASK_TO_CANCEL:
        await call.read(access.check_staff)
        say = call.say
        choice = components.confirmation(say, say("Call it off"), Action.CANCEL_EVENT, event_id)
        await call.reply.tell(phrase("Close all its tables, with no winner or prize?"), choice)
    else:
        await call.change(signing_up.cancel, event_id)
        await call.announce(phrase("This event was cancelled."))


COMMANDS: Commands = [event]
