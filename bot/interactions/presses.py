"""A press of one of a table's own buttons, whose answer is the table redrawn."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from bot.casino.table import betting, play
from bot.interactions.call import Call
from bot.publisher.message import delete_by
from bot.render import components
from bot.render.ids import Action
from bot.store.clicks import RepeatedError
from bot.store.errors import UnavailableError
from game import BlackjackError


async def press(call: Call, table_id: int, action: play.Action) -> None:
    publisher, dispatcher = call.services.publisher, call.services.dispatcher
    try:
        frame, aside = await call.change(play.press, table_id, action)
    except RepeatedError:
        # Another process took it, but this one may be the message's writer.
        if newest := await publisher.load(table_id):
            await dispatcher.committed(newest)
        raise
    except play.OldMessageError as old:
        await call.reply.defer()
        await call.reply.tell(old.why)
        await delete_by(call.reply.interaction)
        return
    except BlackjackError:
        # The buttons may be stale because we could not edit them. This click's answer can.
        if call.reply.is_solo_hand or publisher.may_be_stale(table_id, call.request.message_id):
            with suppress(BlackjackError, UnavailableError):
                refresh = partial(play.refresh, request=call.request, table_id=table_id)
                await dispatcher.committed(await call.services.database.run(refresh), call.reply)
        raise
    await dispatcher.committed(frame, call.reply)
    if aside:
        await call.reply.tell(aside)


async def tap_bet(call: Call, table_id: int, number: int, chips: int | None) -> None:
    try:
        await press(call, table_id, partial(betting.tap, number=number, chips=chips))
    except betting.AllInError as question:
        say, scope = call.say, (table_id, number, question.chips)
        choice = components.confirmation(say, say("All in"), Action.ALL_IN, *scope)
        await call.reply.tell(question.why, choice)


@asynccontextmanager
async def asking_before_a_forfeit(call: Call) -> AsyncIterator[None]:
    try:
        yield
    except play.ForfeitError as question:
        say = call.say
        choice = components.confirmation(say, say("Forfeit"), Action.FORFEIT, question.table_id)
        await call.reply.tell(question.why, choice)
