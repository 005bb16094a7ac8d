"""A solo hand, which is always the private answer to its player's own command or click."""

from collections.abc import Awaitable

from bot.casino.table import betting, solo
from bot.interactions.call import Call
from bot.render import components, forms
from bot.render.ids import Action, custom_id


async def show(call: Call, dealing: Awaitable[solo.Shown]) -> None:
    try:
        frame, aside = await dealing
    except betting.AllInError as question:
        say, scope = call.say, (*question.hand, question.chips)
        choice = components.confirmation(say, say("All in"), Action.SOLO_ALL_IN, *scope)
        await call.reply.tell(question.why, choice)
        return
    await call.services.dispatcher.committed(frame, call.reply)
    if aside:
        await call.reply.tell(aside)


async def ask_for_a_bet(call: Call) -> None:
    """A button that shows no amount stakes nothing by itself."""
    if frame := await call.change(solo.unfinished):
        await call.services.dispatcher.committed(frame, call.reply)
        return
    money, rules, usual = await call.read(solo.purse)
    await call.reply.ask(forms.bet(call.say, custom_id(Action.SOLO_BET), money, rules, usual))
