"""The commands, pages and forms that act on one player, and the log of them."""

import asyncio
from contextlib import suppress

from discord import User
from discord.app_commands import Range, choices, describe

from bot.casino import audit_log
from bot.casino.audit_log import Act
from bot.casino.markup import mention
from bot.casino.requests import RefusedError
from bot.casino.table.frame import Frame
from bot.features.moderation import chore, screens, words
from bot.features.moderation import rules as moderation
from bot.ids import TO_LOG, TO_SETTINGS, Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.options import LENGTHS_MS, Amount, AmountOrNone, one_of
from bot.render import components
from bot.render.layout import Rows, member_menu
from bot.store.chores import Kind
from bot.store.errors import UnavailableError
from bot.text.commands import listed
from game import CHIP, CLASSIC
from game.amounts import parse_bet
from game.money import MAX_OPENING
from game.words import Chips, Phrase, phrase

feature = Feature(chores={Kind.LOG: chore.post_next})

Reason = Range[str, 1, screens.LONGEST_REASON]
_WHY = listed("Why, for the log")


@feature.command("give", listed("Add chips to a player's bankroll"), staff=True)
@describe(player=listed("Who gets the chips"), amount=listed("How many"), reason=_WHY)
async def give(call: Call, player: User, amount: Amount, reason: Reason = "") -> None:
    await _adjust(call, player, Act.GIVE, amount, reason)


@feature.command("take", listed("Take chips from a player's bankroll"), staff=True)
@describe(player=listed("Who loses the chips"), amount=listed("How many"), reason=_WHY)
async def take(call: Call, player: User, amount: Amount, reason: Reason = "") -> None:
    await _adjust(call, player, Act.TAKE, amount, reason)


@feature.command("set", listed("Set a player's bankroll"), staff=True)
@describe(player=listed("Whose bankroll"), amount=listed("How many"), reason=_WHY)
async def set_to(call: Call, player: User, amount: AmountOrNone, reason: Reason = "") -> None:
    await _adjust(call, player, Act.SET, amount, reason)


@feature.command("reset", listed("Set a player's bankroll back to the opening amount"), staff=True)
@describe(player=listed("Whose bankroll"), net=listed("Reset their net winnings too"), reason=_WHY)
async def reset(call: Call, player: User, net: bool = False, reason: Reason = "") -> None:
    await _adjust(call, player, Act.RESET, 0, reason, net)


async def _adjust(
    call: Call, player: User, kind: Act, chips: int, reason: str, net: bool = False
) -> None:
    if player.bot:
        await _check_was_imported(call, player.id)
    await _change_bankroll(call, player.id, kind, chips * CHIP, reason, net=net)


async def _check_was_imported(call: Call, bot_id: int) -> None:
    """Refuse a bot, unless a file gave it a bankroll that a manager may want to correct."""
    if (await call.read(moderation.player, bot_id)).balance is None:
        raise RefusedError(phrase("Bots have no bankroll."))


async def _change_bankroll(
    call: Call, user_id: int, kind: Act, amount: int, reason: str, *, net: bool = False
) -> None:
    done = await call.change(moderation.adjust, user_id, kind, amount, reason, with_net=net)
    await _report(call, user_id, words.adjusted(user_id, done), *done.frames)
    await call.redraw_tables_of(user_id)


async def _report(call: Call, user_id: int, text: Phrase, *frames: Frame) -> None:
    """Say what was done, above what else can be done to them, while their tables catch up."""

    async def answer() -> None:
        offers = screens.offers(user_id, is_banned=False)
        with suppress(UnavailableError):  # it is done, and must not be reported as failed
            shown = await call.read(moderation.player, user_id)
            offers = screens.offers(user_id, is_banned=bool(shown.banned_until_ms))
        await call.show(text, *offers)

    await asyncio.gather(answer(), *map(call.services.dispatcher.committed, frames))


@feature.command(
    "remove",
    listed("Remove a player from this channel's table; a dealt hand is played as a stay"),
    staff=True,
)
@describe(player=listed("Who loses their seat"), reason=_WHY)
async def remove(call: Call, player: User, reason: Reason = "") -> None:
    frame = await call.change(moderation.remove, player.id, reason)
    done = phrase("{player} has been removed from the table.", player=player.mention)
    await _report(call, player.id, done, frame)


@feature.command(
    "ban", listed("Bar a player from Blackjack here; a dealt hand is played as a stay"), staff=True
)
@describe(player=listed("Which player"), length=listed("How long (default for good)"), reason=_WHY)
@choices(length=one_of(*LENGTHS_MS))
async def ban(call: Call, player: User, length: str = "", reason: Reason = "") -> None:
    await _ban(call, player.id, length, reason)


async def _ban(call: Call, user_id: int, length: str, reason: str) -> None:
    until_ms, frames = await call.change(moderation.ban, user_id, LENGTHS_MS.get(length), reason)
    await _report(call, user_id, words.banned(user_id, until_ms), *frames)


@feature.command("unban", listed("Lift a player's ban"), staff=True)
@describe(player=listed("Which player"), reason=_WHY)
async def unban(call: Call, player: User, reason: Reason = "") -> None:
    await _unban(call, player.id, reason)


async def _unban(call: Call, user_id: int, reason: str) -> None:
    await call.change(moderation.unban, user_id, reason)
    await _report(call, user_id, phrase("{player} is no longer banned.", player=mention(user_id)))


@feature.button(Action.MODERATION_PAGE, staff=True)
async def show_page(call: Call) -> None:
    await call.read(call.gate)
    buttons = call.buttons(TO_LOG, TO_SETTINGS)
    await call.reply.page(
        words.PAGE, Rows([member_menu(call.say("Pick a member"), screens.PICK)], buttons)
    )


@feature.button(screens.PICK, staff=True)
async def pick_member(call: Call) -> None:
    picked = call.picked
    users = call.resolved("users")
    require(picked in users)
    if users[picked].get("bot"):
        await _check_was_imported(call, int(picked))
    await show_member(call, int(picked))


@feature.button(screens.MEMBER, staff=True)
async def show_member(call: Call, user_id: int) -> None:
    shown = await call.read(moderation.player, user_id)
    offers = screens.offers(user_id, is_banned=bool(shown.banned_until_ms))
    await call.show(words.player(shown), *offers)


@feature.button(*screens.ASKS, staff=True)
async def ask(call: Call, user_id: int) -> None:
    await call.read(call.gate)
    await call.reply.ask(screens.form(call.say, screens.ASKS[call.action], user_id))


@feature.button(*screens.FORMS, staff=True)
async def submit(call: Call, user_id: int) -> None:
    require(user_id and call.form)
    act, reason = screens.FORMS[call.action], call.typed("reason")[: screens.LONGEST_REASON]
    if act is Act.BAN:
        require(call.typed("length") in (*LENGTHS_MS, screens.FOR_GOOD))
        await _ban(call, user_id, call.typed("length"), reason)
    elif act is Act.UNBAN:
        await _unban(call, user_id, reason)
    elif act is Act.RESET:
        await _change_bankroll(call, user_id, act, 0, reason, net=call.typed("net") == "yes")
    else:
        await _change_bankroll(call, user_id, act, await _typed_amount(call, user_id, act), reason)


async def _typed_amount(call: Call, user_id: int, act: Act) -> int:
    """Read an amount as a bet is read, so that `half` and `all` are of the player's bankroll."""
    held = (await call.read(moderation.player, user_id)).balance or 0
    typed, least = call.typed("amount"), 0 if act is Act.SET else CHIP
    amount = parse_bet(typed, held, CLASSIC, decimal_comma=call.request.decimal_comma)
    if not least <= amount <= MAX_OPENING:
        raise RefusedError(
            phrase(
                "Use an amount from {least} to {most}.", least=Chips(least), most=Chips(MAX_OPENING)
            ),
            screens.asking(phrase("Try again"), act, user_id),
        )
    return amount


@feature.command("log", listed("See who did what, and why"), staff=True)
@describe(player=listed("Only what was done to or by this player"))
async def show_log(call: Call, player: User | None = None) -> None:
    await log_page(call, player.id if player else 0, 1)


@feature.button(Action.LOG, staff=True)
async def log_page(call: Call, user_id: int = 0, number: int = 1) -> None:
    require(number)
    shown = await call.read(audit_log.page, user_id or None, number)
    pager = components.pager(call.say, Action.LOG, number, shown.more, user_id)
    ways_on = call.buttons(*screens.after_the_log(user_id))
    await call.reply.page(words.page(call.say, shown), Rows(pager, ways_on))
