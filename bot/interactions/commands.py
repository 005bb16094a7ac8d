"""`/blackjack`. Each method's docstring is its description in Discord."""

from typing import Literal

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Range, command, describe

from bot.casino.economy import bankrolls, records, self_service
from bot.casino.settings import StartOptions
from bot.casino.table import lifecycle
from bot.casino.table.frame import Frame
from bot.interactions import pages
from bot.interactions.call import Call, Services, answering
from bot.interactions.options import Chips, ChipsOrNone, settings_from
from bot.publisher.reply import Upload
from bot.render import coaching, guides, reports
from bot.render.components import button, button_row
from bot.render.ids import Action
from game.money import format_chips
from game.proof_file import read_proof

_BREAK_HOURS = {"1 hour": 1, "1 day": 24, "1 week": 168, "30 days": 720, "1 year": 8760}


@app_commands.guild_only()
@app_commands.guild_install()
class BlackjackCommands(app_commands.Group, name="blackjack", description="Play Blackjack"):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services

    @command()
    @describe(
        decks="Decks in the shoe (default 5)",
        container="The data structure that holds the shoe; both deal alike (default Array)",
        money="Opening bankroll for anyone who has none yet, or tournament chips (usually 1,000)",
        players="Seats (default 7)",
        shuffle="When to shuffle (default Cut card)",
        rules="Classic is hit and stay; Vegas adds 3:2, double, split, surrender and insurance",
        soft17="What the dealer does on a soft 17 (usually Stay)",
        min_bet="Smallest bet",
        max_bet="Largest bet, or 0 for no limit",
        mode="Play for your server bankroll (default), or a tournament with its own chips",
        rounds="Length of a tournament (default 10)",
    )
    async def start(
        self,
        interaction: Interaction,
        decks: Range[int, 1, 8] = 5,
        container: Literal["Array", "List"] = "Array",
        money: Chips | None = None,
        players: Range[int, 1, 7] = 7,
        shuffle: Literal["Cut card", "Every round"] = "Cut card",
        rules: Literal["Classic", "Vegas"] | None = None,
        soft17: Literal["Stay", "Hit"] | None = None,
        min_bet: Chips | None = None,
        max_bet: ChipsOrNone | None = None,
        mode: Literal["Bankroll", "Tournament"] = "Bankroll",
        rounds: Range[int, 1, 100] | None = None,
    ) -> None:
        """Open a table in this channel"""
        amounts = {"money": money, "min_bet": min_bet, "max_bet": max_bet}
        asked = StartOptions(
            overrides=settings_from(rules=rules, soft17=soft17, amounts=amounts),
            decks=decks,
            seats=players,
            container=container,
            shuffle_every_round=shuffle == "Every round",
            tournament=mode == "Tournament",
            rounds=rounds,
        )
        async with answering(self._services, interaction) as call:
            await _bring_down(call, await call.change(lifecycle.start, asked))

    @command()
    async def table(self, interaction: Interaction) -> None:
        """Bring the table to the bottom of the chat"""
        async with answering(self._services, interaction) as call:
            # Not limited to one process: only the message's writer can act on it.
            frame = await self._services.database.run(lambda tx: lifecycle.find(tx, call.request))
            await _bring_down(call, frame)

    @command()
    async def leave(self, interaction: Interaction) -> None:
        """Give up your seat; a dealt hand is played as a stay"""
        async with answering(self._services, interaction) as call:
            await call.announce("You have left the table.", await call.change(lifecycle.leave))

    @command()
    async def end(self, interaction: Interaction) -> None:
        """Settle and close this table (its starter or a moderator)"""
        async with answering(self._services, interaction) as call:
            await call.announce(
                "The table is settled and closed.", await call.change(lifecycle.end)
            )

    @command()
    async def help(self, interaction: Interaction) -> None:
        """This table's rules in plain words"""
        async with answering(self._services, interaction) as call:
            await call.reply.tell(guides.help_text(*await call.read(lifecycle.rules_here)))

    @command()
    async def balance(self, interaction: Interaction) -> None:
        """See your bankroll"""
        async with answering(self._services, interaction) as call:
            await call.reply.tell(reports.balance(await call.read(bankrolls.holdings)))

    @command()
    async def daily(self, interaction: Interaction) -> None:
        """Collect today's free chips"""
        async with answering(self._services, interaction) as call:
            given, balance, next_ms = await call.change(bankrolls.claim_daily)
            await call.reply.tell(
                f"Here are {format_chips(given)} chips. You now have **{format_chips(balance)}**. "
                f"The next come <t:{next_ms // 1000}:R>."
            )

    @command()
    @describe(by="What to rank by (default Bankroll)", page="The page to open")
    async def leaderboard(
        self,
        interaction: Interaction,
        by: Literal["Bankroll", "Net winnings"] = "Bankroll",
        page: Range[int, 1, 100_000] = 1,
    ) -> None:
        """See who leads this server"""
        ranking = Action.RICHEST if by == "Bankroll" else Action.WINNERS
        async with answering(self._services, interaction) as call:
            text, view = await pages.leaderboard(call, ranking, page)
            await call.reply.tell(text, view=view)

    @command()
    @describe(player="Whose statistics (default yours)")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Hands, streaks, winnings and a chart of the bankroll"""
        async with answering(self._services, interaction) as call:
            wallet, points = await call.read(bankrolls.statistics, (player or interaction.user).id)
            chart = await self._services.publisher.painter.bankroll(points)
            await call.reply.tell(reports.statistics(wallet), upload=chart)

    @command()
    async def history(self, interaction: Interaction) -> None:
        """Your recent rounds, card by card"""
        async with answering(self._services, interaction) as call:
            text, view = await pages.history(call, 1)
            await call.reply.tell(text, view=view)

    @command()
    async def review(self, interaction: Interaction) -> None:
        """Go through your last round with the coach"""
        async with answering(self._services, interaction) as call:
            (play, *_), _ = await call.read(records.recent_plays, 1)
            coach = self._services.coach
            advice = [await coach.advise(made.position, play.rules) for made in play.decisions]
            await call.reply.tell(coaching.review(play, advice))

    @command()
    @describe(round="A round id from /blackjack history (default: this channel's last shoe)")
    async def verify(
        self, interaction: Interaction, round: Range[str, 1, 40] | None = None
    ) -> None:
        """Get the proof that a shoe was shuffled fairly"""
        async with answering(self._services, interaction) as call:
            row = await call.read(records.find_proof, round)
            name = f"proof-{records.round_id(row.table_id, row.first_round)}.json"
            upload = Upload(name, row.proof.encode())
            await call.reply.tell(
                reports.proof(row, read_proof(upload.data).commitment), upload=upload
            )

    @command(name="break")
    @describe(length="It covers every server and cannot be shortened")
    @app_commands.choices(length=[app_commands.Choice(name=n, value=n) for n in _BREAK_HOURS])
    async def take_break(self, interaction: Interaction, length: str) -> None:
        """Lock yourself out of Blackjack for a while"""
        async with answering(self._services, interaction) as call:
            length_ms = _BREAK_HOURS[length] * 3_600_000
            until_ms, frames = await call.change(self_service.take_break, length_ms)
            text = f"You're on a break until <t:{until_ms // 1000}:f>. Your chips will keep."
            await call.announce(text, *frames)

    @command(name="forget-me")
    async def forget_me(self, interaction: Interaction) -> None:
        """Delete everything that this bot stores about you"""
        user_id = interaction.user.id
        choice = button_row(
            button("Delete my data", Action.FORGET, user_id, style=ButtonStyle.danger),
            button("Keep it", Action.KEEP, user_id),
        )
        async with answering(self._services, interaction) as call:
            await call.reply.tell(guides.FORGET_QUESTION, view=choice)


async def _bring_down(call: Call, frame: Frame) -> None:
    if not await call.services.dispatcher.bring_down(frame, call.reply):
        await call.reply.tell("I couldn't post the table just now. Try `/blackjack table` again.")
    elif (
        call.reply.interaction.response.type is not discord.InteractionResponseType.channel_message
    ):
        await call.reply.tell("The table is at the bottom of the chat.")
