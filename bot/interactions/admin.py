"""`/blackjack-admin`."""

from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe

from bot.casino import settings
from bot.casino.economy import bankrolls
from bot.casino.requests import RefusedError
from bot.casino.table import lifecycle
from bot.interactions.call import Call, Services, answering
from bot.interactions.options import Amount, AmountOrNone, settings_from, with_rules
from bot.render import manager_text
from bot.store.ledger import Kind
from bot.text.commands import listed
from game import CHIP
from game.words import Chips, phrase, plural


@app_commands.guild_only()
@app_commands.guild_install()
@app_commands.default_permissions(manage_guild=True)
class AdminCommands(
    app_commands.Group, name="blackjack-admin", description=listed("Manage Blackjack")
):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services

    @command(description=listed("See this server's defaults, or change the ones that you give"))
    @describe(
        rules=listed("The rules of a new table"),
        decks=listed("Decks in the shoe"),
        enforce=listed("Make what you have set binding on members"),
        min_bet=listed("Smallest bet"),
        max_bet=listed("Largest bet, or 0 for no limit"),
        money=listed("Opening bankroll"),
        money_cap=listed("The largest opening bankroll that a member may set"),
        daily=listed("Amount from /blackjack daily, or 0 for none"),
        bet_seconds=listed("Time from the first bet to the deal"),
        turn_seconds=listed("Time for each move"),
        idle_minutes=listed("Time before an idle table closes"),
        hints=listed("Offer the Hint button"),
        pictures=listed("Draw the table"),
        pings=listed("Ping a player whom others are waiting for"),
        repost=listed("Bring a table down when chat has buried it"),
    )
    @with_rules
    async def settings(
        self,
        interaction: Interaction,
        /,
        rules: str | None = None,
        min_bet: Amount | None = None,
        max_bet: AmountOrNone | None = None,
        money: Amount | None = None,
        money_cap: Amount | None = None,
        daily: AmountOrNone | None = None,
        bet_seconds: Range[int, 5, 300] | None = None,
        turn_seconds: Range[int, 5, 300] | None = None,
        idle_minutes: Range[int, 1, 1440] | None = None,
        hints: bool | None = None,
        pictures: bool | None = None,
        pings: bool | None = None,
        repost: bool | None = None,
        decks: Range[int, 1, 8] | None = None,
        enforce: bool | None = None,
        **house_rules: str | None,
    ) -> None:
        limits = {"min_bet": min_bet, "max_bet": max_bet}
        changes = settings_from(
            house_rules,
            limits | {"money": money, "money_cap": money_cap, "daily": daily},
            rules=rules,
            decks=decks,
            enforce=enforce,
            bet_s=bet_seconds,
            turn_s=turn_seconds,
            idle_s=idle_minutes and idle_minutes * 60,
            hints=hints,
            pictures=pictures,
            pings=pings,
            repost=repost,
        )
        await self._change(interaction, changes)

    @command(description=listed("Set the daily chips and how they grow"))
    @describe(
        daily=listed("Amount from /blackjack daily, or 0 for none"),
        daily_cap=listed("The most that a streak of days makes it, or 0 for no streaks"),
    )
    async def rewards(
        self,
        interaction: Interaction,
        daily: AmountOrNone | None = None,
        daily_cap: AmountOrNone | None = None,
    ) -> None:
        await self._change(interaction, settings_from({}, {"daily": daily, "daily_cap": daily_cap}))

    async def _change(self, interaction: Interaction, changes: dict[str, Any]) -> None:
        async with answering(self._services, interaction) as call:
            _check_manager(call)
            current = await call.change(settings.change, changes)
            await call.reply.tell(manager_text.server_settings(call.say, current, bool(changes)))

    @command(description=listed("Add chips to a player's bankroll"))
    @describe(player=listed("Who gets the chips"), amount=listed("How many"))
    async def give(self, interaction: Interaction, player: discord.User, amount: Amount) -> None:
        await self._adjust(interaction, player, Kind.GIVE, amount)

    @command(description=listed("Take chips from a player's bankroll"))
    @describe(player=listed("Who loses the chips"), amount=listed("How many"))
    async def take(self, interaction: Interaction, player: discord.User, amount: Amount) -> None:
        await self._adjust(interaction, player, Kind.TAKE, amount)

    @command(description=listed("Set a player's bankroll back to the opening amount"))
    @describe(player=listed("Whose bankroll"))
    async def reset(self, interaction: Interaction, player: discord.User) -> None:
        await self._adjust(interaction, player, Kind.RESET, 0)

    @command(
        description=listed(
            "Remove a player from this channel's table; a dealt hand is played as a stay"
        )
    )
    @describe(player=listed("Who loses their seat"))
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        async with answering(self._services, interaction) as call:
            _check_manager(call)
            frame = await call.change(lifecycle.remove_player, player.id)
            await call.announce(
                phrase("{player} has been removed from the table.", player=player.mention), frame
            )

    async def _adjust(
        self, interaction: Interaction, player: discord.User, kind: Kind, chips: int
    ) -> None:
        async with answering(self._services, interaction) as call:
            _check_manager(call)
            if player.bot:
                raise RefusedError(phrase("Bots have no bankroll."))
            balance = await call.change(bankrolls.adjust, player.id, kind, chips * CHIP)
            await call.reply.tell(
                plural(
                    "{player} now has **{count}** chip. The ledger records that you did this.",
                    "{player} now has **{count}** chips. The ledger records that you did this.",
                    Chips(balance),
                    player=player.mention,
                )
            )
            await call.redraw_tables_of(player.id)


def _check_manager(call: Call) -> None:
    # A server can show these commands to anyone, so the default permission is not enough.
    if not call.request.manages_server:
        raise RefusedError(phrase("This command needs the **Manage Server** permission."))
