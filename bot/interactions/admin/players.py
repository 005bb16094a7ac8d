"""The commands that act on one player, and the log of them."""

from discord import Interaction, User
from discord.app_commands import Range, choices, command, describe

from bot.casino.requests import RefusedError
from bot.casino.server import log, moderation
from bot.casino.server.log import Did
from bot.interactions.admin.staff import managing
from bot.interactions.answers import Page
from bot.interactions.call import Call
from bot.interactions.options import LENGTHS_MS, Amount, AmountOrNone, Commands, one_of
from bot.render import components, log_text, manager_text
from bot.render.ids import Action
from bot.render.layout import Rows
from bot.text.commands import listed
from game import CHIP
from game.words import phrase

Reason = Range[str, 1, 150]
_WHY = listed("Why, for the log")


@command(description=listed("Add chips to a player's bankroll"))
@describe(player=listed("Who gets the chips"), amount=listed("How many"), reason=_WHY)
async def give(interaction: Interaction, player: User, amount: Amount, reason: Reason = "") -> None:
    await _adjust(interaction, player, Did.GIVE, amount, reason)


@command(description=listed("Take chips from a player's bankroll"))
@describe(player=listed("Who loses the chips"), amount=listed("How many"), reason=_WHY)
async def take(interaction: Interaction, player: User, amount: Amount, reason: Reason = "") -> None:
    await _adjust(interaction, player, Did.TAKE, amount, reason)


@command(name="set", description=listed("Set a player's bankroll"))
@describe(player=listed("Whose bankroll"), amount=listed("How many"), reason=_WHY)
async def set_to(
    interaction: Interaction, player: User, amount: AmountOrNone, reason: Reason = ""
) -> None:
    await _adjust(interaction, player, Did.SET, amount, reason)


@command(description=listed("Set a player's bankroll back to the opening amount"))
@describe(player=listed("Whose bankroll"), net=listed("Reset their net winnings too"), reason=_WHY)
async def reset(
    interaction: Interaction, player: User, net: bool = False, reason: Reason = ""
) -> None:
    await _adjust(interaction, player, Did.RESET, 0, reason, net)


async def _adjust(
    interaction: Interaction, player: User, kind: Did, chips: int, reason: str, net: bool = False
) -> None:
    async with managing(interaction) as call:
        if player.bot:
            raise RefusedError(phrase("Bots have no bankroll."))
        done = await call.change(
            moderation.adjust, player.id, kind, chips * CHIP, reason, with_net=net
        )
        await call.announce(manager_text.adjusted(player.id, done), *done.frames)
        await call.redraw_tables_of(player.id)


@command(
    description=listed(
        "Remove a player from this channel's table; a dealt hand is played as a stay"
    )
)
@describe(player=listed("Who loses their seat"), reason=_WHY)
async def remove(interaction: Interaction, player: User, reason: Reason = "") -> None:
    async with managing(interaction) as call:
        frame = await call.change(moderation.remove, player.id, reason)
        await call.announce(
            phrase("{player} has been removed from the table.", player=player.mention), frame
        )


@command(description=listed("Bar a player from Blackjack here; a dealt hand is played as a stay"))
@describe(player=listed("Which player"), length=listed("How long (default for good)"), reason=_WHY)
@choices(length=one_of(*LENGTHS_MS))
async def ban(
    interaction: Interaction, player: User, length: str = "", reason: Reason = ""
) -> None:
    async with managing(interaction) as call:
        until_ms, frames = await call.change(
            moderation.ban, player.id, LENGTHS_MS.get(length), reason
        )
        await call.announce(log_text.banned(player.id, until_ms), *frames)


@command(description=listed("Lift a player's ban"))
@describe(player=listed("Which player"), reason=_WHY)
async def unban(interaction: Interaction, player: User, reason: Reason = "") -> None:
    async with managing(interaction) as call:
        await call.change(moderation.unban, player.id, reason)
        await call.reply.tell(phrase("{player} is no longer banned.", player=player.mention))


@command(name="log", description=listed("See who did what, and why"))
@describe(player=listed("Only what was done to or by this player"))
async def show_log(interaction: Interaction, player: User | None = None) -> None:
    async with managing(interaction) as call:
        await call.reply.tell(*await log_page(call, player.id if player else 0, 1))


async def log_page(call: Call, user_id: int, number: int) -> Page:
    shown = await call.read(log.page, user_id or None, number)
    pager = components.pager(call.say, Action.LOG, number, shown.more, user_id)
    return log_text.page(call.say, shown), Rows(pager)


COMMANDS: Commands = [give, take, set_to, reset, remove, ban, unban, show_log]
