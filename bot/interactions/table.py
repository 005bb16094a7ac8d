"""The buttons on a table's own message."""

from functools import partial

from bot.casino import settings
from bot.casino.table import betting, play
from bot.ids import HOME, Action, Offer, custom_id
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.interactions.presses import press
from bot.render import about, forms
from game import Move
from game.words import phrase

feature = Feature()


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
