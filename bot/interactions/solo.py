"""A solo hand, which is always the answer to its player's own command or click."""

from collections.abc import Awaitable
from dataclasses import replace

from discord.app_commands import Range, describe

from bot.casino.table import solo
from bot.ids import Action, custom_id
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render import forms
from bot.text.commands import listed

feature = Feature()


@feature.command("play", listed("Play a hand on your own, here and now"))
@describe(
    bet=listed("Such as 100, 1k, half or all (default your last)"),
    public=listed("Let the channel watch (default False)"),
)
async def play_solo(call: Call, bet: Range[str, 1, 30] | None = None, public: bool = False) -> None:
    await _show(call, call.change(solo.deal_in_public if public else solo.deal, bet))


@feature.button(Action.SOLO)
async def ask_for_a_bet(call: Call, table_id: int = 0) -> None:
    """A button that shows no amount stakes nothing by itself."""
    await _keep_private_unless_own(call, table_id)
    if frame := await call.change(solo.unfinished):
        await call.services.dispatcher.committed(frame, call.reply)
        return
    money, rules, usual = await call.read(solo.purse)
    form_id = custom_id(Action.SOLO_BET, table_id) if table_id else custom_id(Action.SOLO_BET)
    await call.reply.ask(forms.bet(call.say, form_id, money, rules, usual))


@feature.button(Action.SOLO_BET)
async def bet(call: Call, table_id: int = 0) -> None:
    await _keep_private_unless_own(call, table_id)
    amount, word = call.typed("amount") or " ", call.typed("lucky_word").strip()
    await _show(call, call.change(solo.deal, amount, word))


@feature.button(Action.SOLO_AGAIN, Action.SOLO_ALL_IN)
async def again(call: Call, table_id: int, number: int, chips: int) -> None:
    all_in = call.action == Action.SOLO_ALL_IN
    await _show(call, call.change(solo.again, table_id, number, chips, all_in=all_in))


async def _keep_private_unless_own(call: Call, table_id: int) -> None:
    """Keep a hand from replacing a public message, unless that is this player's own hand."""
    if call.request.in_public and not (table_id and await call.read(solo.is_theirs, table_id)):
        call.request = replace(call.request, in_public=False)


async def _show(call: Call, dealing: Awaitable[solo.Shown]) -> None:
    frame, aside = await dealing
    await call.services.dispatcher.committed(frame, call.reply)
    if posted := call.reply.posted_id:
        await call.services.database.run(
            lambda tx: solo.note_posted(tx, call.request, frame.table_id, posted)
        )
    if aside:
        await call.reply.tell(aside)
