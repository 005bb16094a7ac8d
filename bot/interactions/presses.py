"""A press of one of a table's own buttons, whose answer is the table redrawn."""

from contextlib import suppress
from functools import partial

from bot.casino.requests import RefusedError
from bot.casino.table import play, reposts, solo
from bot.interactions.call import Call
from bot.publisher.message import delete_by
from bot.store.clicks import RepeatedError
from bot.store.errors import UnavailableError
from game import BlackjackError
from game.words import joined, phrase


async def press(call: Call, table_id: int, action: play.Step) -> None:
    """Apply a tap. Each names its round or decision, so it counts from an old message too."""
    publisher, dispatcher = call.services.publisher, call.services.dispatcher
    tapped = call.request.message_id
    try:
        frame, aside = await call.change(play.press, table_id, action)
    except RepeatedError:
        # Another process took it, but this one may be the message's writer.
        if newest := await publisher.load(table_id):
            await dispatcher.committed(newest)
        raise
    except BlackjackError as refusal:
        if isinstance(refusal, RefusedError) and refusal.offers:
            raise  # it leads on by itself
        if tapped and (link := await call.read(reposts.moved_to, table_id)):
            await _clear_away(call)
            old = phrase("That's an old message. The table is now here: {link}", link=link)
            raise RefusedError(joined(refusal.phrase or old, old)) from None
        # The buttons may be stale because we could not edit them. This click's answer can.
        if await call.read(solo.is_theirs, table_id) or publisher.may_be_stale(table_id, tapped):
            with suppress(BlackjackError, UnavailableError):
                refresh = partial(play.refresh, request=call.request, table_id=table_id)
                await dispatcher.committed(await call.services.database.run(refresh), call.reply)
        raise
    await dispatcher.committed(frame, call.reply)
    if tapped and frame.has_channel and tapped < (frame.message_id or 0):
        await _clear_away(call)
    if aside:
        await call.reply.tell(aside)


async def _clear_away(call: Call) -> None:
    """Delete the old copy of a table that was tapped. Its own tap can, even where we cannot."""
    await call.reply.defer()
    await delete_by(call.reply.interaction)
