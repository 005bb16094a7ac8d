"""Breaks, the privacy policy and `forget-me`."""

from discord.app_commands import choices, describe

from bot.features.privacy import rules as privacy
from bot.features.privacy import words
from bot.ids import HOME, Action, Offer
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.options import LENGTHS_MS, one_of
from bot.render.layout import Rows, menu
from bot.store import users
from bot.text.commands import listed
from game.words import joined, phrase

feature = Feature()

_PICK_BREAK = "pick-break"  # a menu of lengths


@feature.command("break", listed("Lock yourself out of Blackjack for a while"))
@describe(length=listed("It covers every server and cannot be shortened"))
@choices(length=one_of(*LENGTHS_MS))
async def take_break(call: Call, length: str) -> None:
    await _take_break(call, LENGTHS_MS[length], confirmed=False)


@feature.button(Action.ASK_BREAK)
async def ask_how_long(call: Call) -> None:
    say, text = call.say, words.BREAK_QUESTION
    until_ms = await call.read(lambda tx, request: users.break_until_ms(tx, request.user_id))
    if until_ms > call.request.now_ms:
        text = joined(words.on_a_break(until_ms), text, between="\n")
    lengths = menu(say("Choose a length"), _PICK_BREAK, {name: say(name) for name in LENGTHS_MS})
    await call.reply.page(text, Rows([lengths], call.buttons(HOME)))


@feature.button(_PICK_BREAK)
async def ask_to_confirm(call: Call) -> None:
    """Ask about even a short break, since a stray tap could pick it and nothing undoes it."""
    length_ms = LENGTHS_MS.get(call.picked, 0)
    require(length_ms)
    text = await call.read(privacy.break_question, length_ms)
    numbers = call.request.user_id, length_ms
    begin = Offer(phrase("Begin my break"), Action.BREAK, numbers, "danger")
    await call.show(text, [begin, Offer(phrase("Cancel"), Action.HOME)])


@feature.button(Action.BREAK)
async def confirm_break(call: Call, user_id: int, length_ms: int) -> None:
    require(user_id == call.request.user_id and length_ms in LENGTHS_MS.values())
    await _take_break(call, length_ms, confirmed=True)


async def _take_break(call: Call, length_ms: int, *, confirmed: bool) -> None:
    until_ms, frames = await call.change(privacy.take_break, length_ms, confirmed=confirmed)
    await call.announce(words.on_a_break(until_ms), *frames)


@feature.button(Action.PRIVACY)
async def show_policy(call: Call) -> None:
    text = words.privacy(call.say, call.services.public_url)
    await call.show(text, [Offer(phrase("Forget me"), Action.ASK_TO_FORGET), HOME])


@feature.command("forget-me", listed("Delete everything that this bot stores about you"))
@feature.button(Action.ASK_TO_FORGET)
async def forget_me(call: Call) -> None:
    user = (call.request.user_id,)
    keep = Offer(phrase("Keep it"), Action.KEEP, user)
    delete = Offer(phrase("Delete my data"), Action.FORGET, user, "danger")
    # Delete has a row of its own, where a second tap on Forget me cannot land.
    await call.show(words.FORGET_QUESTION, [delete], [keep])


@feature.button(Action.FORGET)
async def forget(call: Call, user_id: int) -> None:
    require(user_id == call.request.user_id)
    await call.announce(phrase("Your data has been deleted."), *await call.change(privacy.forget))


@feature.button(Action.KEEP)
async def keep(call: Call, user_id: int) -> None:
    require(user_id == call.request.user_id)
    await call.show(phrase("Nothing was deleted."), [HOME])
