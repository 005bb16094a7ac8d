"""Open a table: here, or in a thread of its own."""

from collections.abc import Awaitable
from functools import partial

from bot.casino import settings
from bot.casino.markup import channels
from bot.casino.requests import RefusedError
from bot.casino.table import betting, in_threads, play, starting
from bot.casino.table.frame import Frame
from bot.casino.table.plan import StartOptions
from bot.interactions import answers
from bot.interactions.call import Call
from bot.render import forms, lobby_text, words
from bot.text.language import language_for
from game.rules import PRESETS
from game.words import phrase


async def here(call: Call, opening: Awaitable[Frame]) -> Frame | None:
    try:
        frame = await opening
    except starting.TakenError as taken:
        choices = lobby_text.other_ways_to_play(call.say, taken.table_id, taken.has_a_seat)
        await call.reply.tell(taken.why, choices)
        return None
    await answers.bring_down(call, frame)
    return frame


async def take_a_seat(call: Call, table_id: int) -> None:
    frame, _ = await call.change(play.press, table_id, betting.take_seat)
    link = call.request.place.link(frame.message_id)
    await call.announce(phrase("You have a seat. Bet at the table: {link}", link=link), frame)


async def ask_about_a_table(call: Call) -> None:
    await call.reply.ask(forms.new_table(call.say, await call.read(in_threads.check_may_open)))


async def in_a_thread(call: Call) -> None:
    if (rules := call.typed("rules")) not in PRESETS:
        raise RefusedError(words.UNKNOWN_BUTTON)
    asked = StartOptions({"rules": rules, "together": call.typed("pace") == "Together"})
    invited, private = list(map(int, call.form.get("invited", ()))), call.typed("who") == "Private"
    say = language_for(await call.read(settings.public_locale))
    name = say("{name}'s table", name=call.request.name)
    chore = await call.change(in_threads.open_table, asked, name, invited, private)
    await call.services.chores.wait_for(chore)
    found = await call.read(lambda tx, _: in_threads.status(tx, chore.subject_id))
    if found and found.row.has_channel:
        text = phrase("Your table is open: {thread}", thread=channels([found.row.channel_id]))
    elif found and found.thread:
        text = phrase("Your table is on its way. I'll add you to its thread.")
    else:
        text = phrase("Discord would not let me make a thread here, so no table was opened.")
    await call.announce(text)


async def invite(call: Call, table_id: int) -> None:
    user_ids = list(map(int, call.form.get("invited", ())))
    frame, _ = await call.change(
        play.press, table_id, partial(in_threads.invite, user_ids=user_ids)
    )
    await call.reply.tell(phrase("They can now play at this table."))
    await call.services.dispatcher.redrawn(frame)
