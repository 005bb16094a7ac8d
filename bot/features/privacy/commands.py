"""Breaks, the privacy policy and `forget-me`."""

from discord import ButtonStyle
from discord.app_commands import choices, describe

from bot.casino.markup import date
from bot.features.privacy import rules as privacy
from bot.features.privacy import words
from bot.ids import Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.options import LENGTHS_MS, one_of
from bot.render.layout import Rows, button
from bot.text.commands import listed
from game.words import phrase

feature = Feature()


@feature.command("break", listed("Lock yourself out of Blackjack for a while"))
@describe(length=listed("It covers every server and cannot be shortened"))
@choices(length=one_of(*LENGTHS_MS))
async def take_break(call: Call, length: str) -> None:
    await _take_break(call, LENGTHS_MS[length], confirmed=False)


@feature.button(Action.BREAK)
async def confirm_break(call: Call, user_id: int, length_ms: int) -> None:
    require(user_id == call.request.user_id and length_ms in LENGTHS_MS.values())
    await _take_break(call, length_ms, confirmed=True)


async def _take_break(call: Call, length_ms: int, *, confirmed: bool) -> None:
    until_ms, frames = await call.change(privacy.take_break, length_ms, confirmed=confirmed)
    await call.announce(phrase("You're on a break until {time}.", time=date(until_ms)), *frames)


@feature.button(Action.PRIVACY)
async def show_policy(call: Call) -> None:
    await call.reply.tell(words.privacy(call.say, call.services.public_url))


@feature.command("forget-me", listed("Delete everything that this bot stores about you"))
@feature.button(Action.ASK_TO_FORGET)
async def forget_me(call: Call) -> None:
    user_id, say = call.request.user_id, call.say
    choice = Rows(
        [
            button(say("Delete my data"), Action.FORGET, user_id, style=ButtonStyle.danger),
            button(say("Keep it"), Action.KEEP, user_id),
        ]
    )
    await call.reply.tell(words.FORGET_QUESTION, view=choice)


@feature.button(Action.FORGET)
async def forget(call: Call, user_id: int) -> None:
    require(user_id == call.request.user_id)
    frames = await call.change(privacy.forget)
    await call.announce(phrase("Your data has been deleted."), *frames)


@feature.button(Action.KEEP)
async def keep(call: Call, user_id: int) -> None:
    require(user_id == call.request.user_id)
    await call.reply.revise(phrase("Nothing was deleted."))
