"""The commands that act on one player, and the log of them."""

from discord import User
from discord.app_commands import Range, choices, describe

from bot.casino import audit_log
from bot.casino.audit_log import Act
from bot.casino.requests import RefusedError
from bot.features.moderation import chore, words
from bot.features.moderation import rules as moderation
from bot.ids import Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.interactions.options import LENGTHS_MS, Amount, AmountOrNone, one_of
from bot.render import components
from bot.render.layout import Rows
from bot.store.chores import Kind
from bot.text.commands import listed
from game import CHIP
from game.words import phrase

feature = Feature(chores={Kind.LOG: chore.post_next})

Reason = Range[str, 1, 150]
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
        raise RefusedError(phrase("Bots have no bankroll."))
    done = await call.change(moderation.adjust, player.id, kind, chips * CHIP, reason, with_net=net)
    await call.announce(words.adjusted(player.id, done), *done.frames)
    await call.redraw_tables_of(player.id)


@feature.command(
    "remove",
    listed("Remove a player from this channel's table; a dealt hand is played as a stay"),
    staff=True,
)
@describe(player=listed("Who loses their seat"), reason=_WHY)
async def remove(call: Call, player: User, reason: Reason = "") -> None:
    frame = await call.change(moderation.remove, player.id, reason)
    await call.announce(
        phrase("{player} has been removed from the table.", player=player.mention), frame
    )


@feature.command(
    "ban", listed("Bar a player from Blackjack here; a dealt hand is played as a stay"), staff=True
)
@describe(player=listed("Which player"), length=listed("How long (default for good)"), reason=_WHY)
@choices(length=one_of(*LENGTHS_MS))
async def ban(call: Call, player: User, length: str = "", reason: Reason = "") -> None:
    until_ms, frames = await call.change(moderation.ban, player.id, LENGTHS_MS.get(length), reason)
    await call.announce(words.banned(player.id, until_ms), *frames)


@feature.command("unban", listed("Lift a player's ban"), staff=True)
@describe(player=listed("Which player"), reason=_WHY)
async def unban(call: Call, player: User, reason: Reason = "") -> None:
    await call.change(moderation.unban, player.id, reason)
    await call.reply.tell(phrase("{player} is no longer banned.", player=player.mention))


@feature.command("log", listed("See who did what, and why"), staff=True)
@describe(player=listed("Only what was done to or by this player"))
async def show_log(call: Call, player: User | None = None) -> None:
    await log_page(call, player.id if player else 0, 1)


@feature.button(Action.LOG, staff=True)
async def log_page(call: Call, user_id: int, number: int) -> None:
    require(number)
    shown = await call.read(audit_log.page, user_id or None, number)
    pager = components.pager(call.say, Action.LOG, number, shown.more, user_id)
    await call.reply.page(words.page(call.say, shown), Rows(pager))
