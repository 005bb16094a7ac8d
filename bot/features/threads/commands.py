"""Open a table in a thread of its own, and invite others to it."""

from functools import partial

from bot.casino import settings
from bot.casino.markup import channels
from bot.casino.requests import RefusedError
from bot.casino.table import play
from bot.casino.table.plan import StartOptions
from bot.features.threads import forms, invitees
from bot.features.threads import rules as threads
from bot.features.threads.chore import keep
from bot.ids import Action, Offer
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render import wording
from bot.store.chores import Kind
from bot.text.language import language_for
from game.rules import PRESETS
from game.words import joined, phrase

feature = Feature(chores={Kind.THREAD: keep})


@feature.button(Action.NEW_TABLE)
async def ask_about_a_table(call: Call) -> None:
    await call.reply.ask(forms.new_table(call.say, *await call.read(threads.choices)))


@feature.button(Action.OPEN_TABLE)
async def in_a_thread(call: Call) -> None:
    if (rules := call.typed("rules")) not in PRESETS:
        raise RefusedError(wording.UNKNOWN_BUTTON)
    asked = StartOptions({"rules": rules, "together": call.typed("pace") == "Together"})
    invited, private = await invitees.picked(call), call.typed("who") == "Private"
    say = language_for(await call.read(settings.public_locale))
    name = say("{name}'s table", name=call.request.name)
    chore, invitation = await call.change(threads.open_table, asked, name, invited, private)
    await call.services.chores.wait_for(chore)
    found = await call.read(lambda tx, _: threads.status(tx, chore.subject_id))
    if found and found.row.has_channel:
        text = phrase("Your table is open: {thread}", thread=channels([found.row.channel_id]))
    elif found and found.thread:
        text = phrase("Your table is on its way. I'll add you to its thread.")
    else:
        raise RefusedError(
            phrase("Discord would not let me make a thread here, so no table was opened."),
            Offer(phrase("Play solo"), Action.SOLO),
        )
    await call.announce(joined(text, *invitation.notes, between="\n"))


@feature.button(Action.ASK_INVITE)
async def ask_whom_to_invite(call: Call, table_id: int) -> None:
    await call.reply.ask(forms.invite(call.say, table_id))


@feature.button(Action.INVITE)
async def invite(call: Call, table_id: int) -> None:
    step = partial(threads.invite, invitees=await invitees.picked(call))
    frame, outcome = await call.change(play.press, table_id, step)
    if outcome:
        await call.reply.tell(outcome)
    await call.services.dispatcher.redrawn(frame)
