"""The buttons on a table's own message."""

from contextlib import suppress
from functools import partial

from bot.casino import settings
from bot.casino.requests import RefusedError
from bot.casino.table import betting, play, reposts, solo
from bot.ids import HOME, Action, Offer, custom_id
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.publisher.message import delete_by
from bot.render import about, forms
from bot.store.clicks import RepeatedError
from bot.store.errors import UnavailableError
from game import BlackjackError, Move
from game.words import joined, phrase

feature = Feature()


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


@feature.button(*Move)
async def move(call: Call, table_id: int, decision: int) -> None:
    await press(call, table_id, partial(play.move, decision=decision, move=Move(call.action)))


@feature.button(Action.INSURE, Action.DECLINE)
async def insure(call: Call, table_id: int, decision: int) -> None:
    take = call.action == Action.INSURE
    await press(call, table_id, partial(play.insure, decision=decision, take=take))


@feature.button(Action.CHIPS)
async def bet_chips(call: Call, table_id: int, number: int, chips: int) -> None:
    await press(call, table_id, partial(betting.tap, number=number, chips=chips))


@feature.button(Action.SAME)
async def bet_the_same(call: Call, table_id: int, number: int) -> None:
    await press(call, table_id, partial(betting.tap, number=number, chips=None))


@feature.button(Action.ALL_IN)
async def bet_it_all(call: Call, table_id: int, number: int, chips: int) -> None:
    bet = partial(betting.typed, number=number, text=str(chips))
    frame, aside = await call.change(play.press, table_id, bet)
    await call.announce(aside or phrase("Your bet is placed. Good luck!"), frame)


@feature.button(Action.ASK)
async def ask_for_a_bet(call: Call, table_id: int, number: int) -> None:
    purse = await call.read(play.look, table_id, partial(betting.purse, number=number))
    await call.reply.ask(forms.bet(call.say, custom_id(Action.BET, table_id, number), *purse))


@feature.button(Action.BET)
async def bet_as_typed(call: Call, table_id: int, number: int) -> None:
    amount, word = call.typed("amount"), call.typed("lucky_word").strip()
    await press(call, table_id, partial(betting.typed, number=number, text=amount, lucky_word=word))


@feature.button(Action.DEAL)
async def deal(call: Call, table_id: int, number: int) -> None:
    await press(call, table_id, partial(betting.deal, number=number))


@feature.button(Action.JOIN)
async def join(call: Call, table_id: int) -> None:
    await press(call, table_id, betting.take_seat)


@feature.button(Action.LEAVE)
async def leave(call: Call, table_id: int) -> None:
    if not call.reply.is_private_page:  # a table posted by an earlier release has the button
        await press(call, table_id, play.leave)
        return
    frame, _ = await call.change(play.press, table_id, play.leave)
    await call.announce(phrase("You have left the table."), frame)


@feature.button(Action.FORFEIT)
async def forfeit(call: Call, table_id: int) -> None:
    frame, _ = await call.change(play.press, table_id, play.forfeit)
    await call.announce(phrase("You have left the table."), frame)


@feature.button(Action.MORE)
async def more(call: Call, table_id: int) -> None:
    (scene, is_closed, has_a_place, may_end), reader_id = (
        await call.read(play.see, table_id),
        call.request.user_id,
    )
    offers, this = [], (table_id,)
    if scene.shows_chips:  # or else its rules may be an earlier day's
        offers.append(Offer(phrase("Rules"), Action.SOLO_HELP if scene.solo else Action.HELP))
        offers.append(Offer(phrase("Fairness"), Action.FAIRNESS, this))
        offers.append(Offer(phrase("History"), Action.MY_ROUNDS))
    if scene.for_bankroll:
        offers.append(Offer(phrase("Daily"), Action.DAILY))
    if not (scene.solo or is_closed):
        if scene.varier == reader_id:
            offers.append(Offer(phrase("House rules"), Action.ASK_TO_VARY, this, "primary"))
        if scene.inviter == reader_id:
            offers.append(Offer(phrase("Invite"), Action.ASK_INVITE, this, "primary"))
        if (pinged := await call.read(settings.wants_pings)) is not None:
            toggle = phrase("Turn my pings off") if pinged else phrase("Turn my pings on")
            offers.append(Offer(toggle, Action.PINGS, (int(not pinged),)))
        if has_a_place:
            offers.append(Offer(phrase("Leave"), Action.LEAVE, this, "danger"))
        if may_end:
            offers.append(Offer(phrase("End the table"), Action.END, this, "danger"))
    await call.show(about.about_table(call.say, scene), [*offers, HOME])


@feature.button(Action.RESULT)
async def show_the_result(call: Call, table_id: int) -> None:
    frame = await call.change(play.refresh, table_id)
    await call.services.dispatcher.committed(frame, call.reply)


@feature.button(Action.CANCEL)
async def cancel(call: Call) -> None:
    await call.reply.revise(phrase("Nothing was changed."), call.offering(HOME))
