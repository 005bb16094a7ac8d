"""A solo hand, which is always the answer to its player's own command or click."""

from collections.abc import Awaitable

from discord.app_commands import Range, describe

from bot.casino.table import solo
from bot.ids import Action, custom_id
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render import forms
from bot.text.commands import listed

feature = Feature()


@feature.command("play", listed("Play a hand on your own, here and now"))
@describe(bet=listed("Such as 100, 1k, half or all (default your last)"))
async def play_solo(call: Call, bet: Range[str, 1, 30] | None = None) -> None:
    await _show(call, call.change(solo.deal, bet))


@feature.button(Action.SOLO)
async def ask_for_a_bet(call: Call) -> None:
    """A button that shows no amount stakes nothing by itself."""
    if frame := await call.change(solo.unfinished):
        await call.services.dispatcher.committed(frame, call.reply)
        return
    money, rules, usual = await call.read(solo.purse)
    await call.reply.ask(forms.bet(call.say, custom_id(Action.SOLO_BET), money, rules, usual))


@feature.button(Action.SOLO_BET)
async def bet(call: Call) -> None:
    amount, word = call.typed("amount") or " ", call.typed("lucky_word").strip()
    await _show(call, call.change(solo.deal, amount, word))


@feature.button(Action.SOLO_AGAIN, Action.SOLO_ALL_IN)
async def again(call: Call, table_id: int, number: int, chips: int) -> None:
    all_in = call.action == Action.SOLO_ALL_IN
    await _show(call, call.change(solo.again, table_id, number, chips, all_in=all_in))


async def _show(call: Call, dealing: Awaitable[solo.Shown]) -> None:
    frame, aside = await dealing
    await call.services.dispatcher.committed(frame, call.reply)
    if aside:
        await call.reply.tell(aside)
