"""`/blackjack-admin`. Each method's docstring is its description in Discord."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe

from bot.casino import settings
from bot.casino.economy import bankrolls
from bot.casino.requests import RefusedError
from bot.casino.table import lifecycle
from bot.interactions.call import Call, Services, answering
from bot.interactions.options import Chips, ChipsOrNone, settings_from
from bot.render import guides
from bot.store.ledger import Kind
from game import CHIP
from game.money import format_chips


@app_commands.guild_only()
@app_commands.guild_install()
@app_commands.default_permissions(manage_guild=True)
class AdminCommands(app_commands.Group, name="blackjack-admin", description="Manage Blackjack"):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services

    @command()
    @describe(
        rules="The rules of a new table",
        soft17="What the dealer does on a soft 17",
        min_bet="Smallest bet",
        max_bet="Largest bet, or 0 for no limit",
        money="Opening bankroll",
        money_cap="The largest opening bankroll that a member may set",
        daily="Chips from /blackjack daily, or 0 for none",
        bet_seconds="Time from the first bet to the deal",
        turn_seconds="Time for each move",
        idle_minutes="Time before an idle table closes",
        hints="Offer the Hint button",
        pictures="Draw the table",
    )
    async def settings(
        self,
        interaction: Interaction,
        rules: Literal["Classic", "Vegas"] | None = None,
        soft17: Literal["Stay", "Hit"] | None = None,
        min_bet: Chips | None = None,
        max_bet: ChipsOrNone | None = None,
        money: Chips | None = None,
        money_cap: Chips | None = None,
        daily: ChipsOrNone | None = None,
        bet_seconds: Range[int, 5, 300] | None = None,
        turn_seconds: Range[int, 5, 300] | None = None,
        idle_minutes: Range[int, 1, 1440] | None = None,
        hints: bool | None = None,
        pictures: bool | None = None,
    ) -> None:
        """See this server's defaults, or change the ones that you give"""
        limits = {"min_bet": min_bet, "max_bet": max_bet}
        changes = settings_from(
            rules=rules,
            soft17=soft17,
            amounts=limits | {"money": money, "money_cap": money_cap, "daily": daily},
            bet_s=bet_seconds,
            turn_s=turn_seconds,
            idle_s=idle_minutes and idle_minutes * 60,
            hints=hints,
            pictures=pictures,
        )
        async with answering(self._services, interaction) as call:
            _check_manager(call)
            current = await call.change(settings.change, changes)
            await call.reply.tell(guides.server_settings(current, changed=bool(changes)))

    @command()
    @describe(player="Who gets the chips", amount="How many")
    async def give(self, interaction: Interaction, player: discord.User, amount: Chips) -> None:
        """Add chips to a player's bankroll"""
        await self._adjust(interaction, player, Kind.GIVE, amount)

    @command()
    @describe(player="Who loses the chips", amount="How many")
    async def take(self, interaction: Interaction, player: discord.User, amount: Chips) -> None:
        """Take chips from a player's bankroll"""
        await self._adjust(interaction, player, Kind.TAKE, amount)

    @command()
    @describe(player="Whose bankroll")
    async def reset(self, interaction: Interaction, player: discord.User) -> None:
        """Set a player's bankroll back to the opening amount"""
        await self._adjust(interaction, player, Kind.RESET, 0)

    @command()
    @describe(player="Who loses their seat")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        """Remove a player from this channel's table; a dealt hand is played as a stay"""
        async with answering(self._services, interaction) as call:
            _check_manager(call)
            frame = await call.change(lifecycle.remove_player, player.id)
            await call.announce(f"{player.mention} has been removed from the table.", frame)

    async def _adjust(
        self, interaction: Interaction, player: discord.User, kind: Kind, chips: int
    ) -> None:
        async with answering(self._services, interaction) as call:
            _check_manager(call)
            if player.bot:
                raise RefusedError("Bots have no bankroll.")
            balance = await call.change(bankrolls.adjust, player.id, kind, chips * CHIP)
            await call.reply.tell(
                f"{player.mention} now has **{format_chips(balance)}** chips. "
                "The ledger records that you did this."
            )


def _check_manager(call: Call) -> None:
    # A server can show these commands to anyone, so the default permission is not enough.
    if not call.request.manages_server:
        raise RefusedError("This command needs the **Manage Server** permission.")
