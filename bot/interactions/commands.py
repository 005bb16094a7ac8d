"""`/blackjack`."""

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Range, choices, command, describe

from bot.casino.economy import bankrolls, records, self_service
from bot.casino.markup import date
from bot.casino.table import lifecycle, play
from bot.casino.table.plan import StartOptions
from bot.interactions import answers
from bot.interactions.call import Services, answering
from bot.interactions.options import Amount, AmountOrNone, one_of, settings_from, with_rules
from bot.interactions.presses import asking_before_a_forfeit
from bot.publisher.reply import Upload
from bot.render import coaching, guides, proofs, reports
from bot.render.buttons import button
from bot.render.components import button_row
from bot.render.ids import Action
from bot.text.commands import listed
from game import CHIP
from game.words import Chips, phrase

_BREAK_HOURS = {
    listed("1 hour"): 1,
    listed("1 day"): 24,
    listed("1 week"): 168,
    listed("30 days"): 720,
    listed("1 year"): 8760,
}


@app_commands.guild_only()
@app_commands.guild_install()
class BlackjackCommands(app_commands.Group, name="blackjack", description=listed("Play Blackjack")):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services

    @command(description=listed("Open a table in this channel"))
    @describe(
        decks=listed("Decks in the shoe (usually 5)"),
        container=listed("The data structure that holds the shoe; both deal alike (default Array)"),
        money=listed(
            "Opening bankroll for anyone who has none yet, or tournament chips (usually 1,000)"
        ),
        players=listed("Seats (default 7)"),
        shuffle=listed("When to shuffle (default Cut card)"),
        rules=listed(
            "Classic is hit and stay; Vegas adds blackjacks, double, split, surrender and insurance"
        ),
        min_bet=listed("Smallest bet"),
        max_bet=listed("Largest bet, or 0 for no limit"),
        mode=listed("Play for your server bankroll (default), or a tournament with its own chips"),
        rounds=listed("Length of a tournament (default 10)"),
    )
    @choices(
        container=one_of(listed("Array"), listed("List")),
        shuffle=one_of(listed("Cut card"), listed("Every round")),
        mode=one_of(listed("Bankroll"), listed("Tournament")),
    )
    @with_rules
    async def start(
        self,
        interaction: Interaction,
        /,
        decks: Range[int, 1, 8] | None = None,
        container: str = "Array",
        money: Amount | None = None,
        players: Range[int, 1, 7] = 7,
        shuffle: str = "Cut card",
        rules: str | None = None,
        min_bet: Amount | None = None,
        max_bet: AmountOrNone | None = None,
        mode: str = "Bankroll",
        rounds: Range[int, 1, 100] | None = None,
        **house_rules: str | None,
    ) -> None:
        amounts = {"money": money, "min_bet": min_bet, "max_bet": max_bet}
        asked = StartOptions(
            overrides=settings_from(house_rules, amounts, rules=rules, decks=decks),
            seats=players,
            container=container,
            shuffle_every_round=shuffle == "Every round",
            tournament=mode == "Tournament",
            rounds=rounds,
        )
        async with answering(self._services, interaction) as call:
            frame = await call.change(lifecycle.start, asked)
            await answers.bring_down(call, frame)
            if money and frame.scene and money * CHIP < frame.scene.options.money:
                await call.reply.tell(
                    phrase(
                        "A `money` below this server's {opening} is for you alone, and only if you "
                        "had no bankroll here. `mode:Tournament` starts everyone level.",
                        opening=Chips(frame.scene.options.money),
                    )
                )

    @command(description=listed("Bring the table to the bottom of the chat"))
    async def table(self, interaction: Interaction) -> None:
        async with answering(self._services, interaction) as call:
            # Not limited to one process: only the message's writer can act on it.
            frame = await self._services.database.run(lambda tx: lifecycle.find(tx, call.request))
            await answers.bring_down(call, frame)

    @command(description=listed("Give up your seat; a dealt hand is played as a stay"))
    async def leave(self, interaction: Interaction) -> None:
        async with answering(self._services, interaction) as call, asking_before_a_forfeit(call):
            await call.announce(
                phrase("You have left the table."), await call.change(play.leave_here)
            )

    @command(description=listed("Close this table after any round in play (starter or moderator)"))
    async def end(self, interaction: Interaction) -> None:
        async with answering(self._services, interaction) as call:
            frame = await call.change(lifecycle.end)
            if frame.closed:
                await call.announce(phrase("The table is settled and closed."), frame)
            else:
                await call.announce(phrase("The table will close when this round ends."), frame)

    @command(description=listed("This table's rules in plain words"))
    async def help(self, interaction: Interaction) -> None:
        async with answering(self._services, interaction) as call:
            await answers.help(call)

    @command(description=listed("See your bankroll"))
    async def balance(self, interaction: Interaction) -> None:
        async with answering(self._services, interaction) as call:
            await call.reply.tell(reports.balance(call.say, await call.read(bankrolls.holdings)))

    @command(description=listed("Collect today's free chips"))
    async def daily(self, interaction: Interaction) -> None:
        async with answering(self._services, interaction) as call:
            await answers.daily(call)

    @command(description=listed("See who leads this server"))
    @describe(by=listed("What to rank by (default Bankroll)"), page=listed("The page to open"))
    @choices(by=one_of(listed("Bankroll"), listed("Net winnings")))
    async def leaderboard(
        self,
        interaction: Interaction,
        by: str = "Bankroll",
        page: Range[int, 1, 100_000] = 1,
    ) -> None:
        ranking = Action.RICHEST if by == "Bankroll" else Action.WINNERS
        async with answering(self._services, interaction) as call:
            await call.reply.tell(*await answers.leaderboard(call, ranking, page))

    @command(description=listed("Hands, streaks, winnings and a chart of the bankroll"))
    @describe(player=listed("Whose statistics (default yours)"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async with answering(self._services, interaction) as call:
            await answers.statistics(call, (player or interaction.user).id)

    @command(description=listed("Your recent rounds, card by card"))
    async def history(self, interaction: Interaction) -> None:
        async with answering(self._services, interaction) as call:
            await call.reply.tell(*await answers.history(call, 1))

    @command(description=listed("Go through your last round with the coach"))
    async def review(self, interaction: Interaction) -> None:
        async with answering(self._services, interaction) as call:
            (last, *_), _ = await call.read(records.recent_plays, 1)
            coach = self._services.coach
            advice = [await coach.advise(made.position, last.rules) for made in last.decisions]
            await call.reply.tell(coaching.review(call.say, last, advice))

    @command(description=listed("Get the proof that a shoe was shuffled fairly"))
    @describe(
        round=listed("A round id from /blackjack history (default: this channel's last shoe)")
    )
    async def verify(
        self, interaction: Interaction, round: Range[str, 1, 40] | None = None
    ) -> None:
        async with answering(self._services, interaction) as call:
            shoe = await call.read(records.find_proof, round)
            upload = Upload(f"proof-{shoe.first_round}.json", shoe.file.encode())
            await call.reply.tell(
                proofs.proof(call.say, shoe, self._services.public_url), upload=upload
            )

    @command(name="break", description=listed("Lock yourself out of Blackjack for a while"))
    @describe(length=listed("It covers every server and cannot be shortened"))
    @choices(length=one_of(*_BREAK_HOURS))
    async def take_break(self, interaction: Interaction, length: str) -> None:
        async with answering(self._services, interaction) as call:
            length_ms = _BREAK_HOURS[length] * 3_600_000
            until_ms, frames = await call.change(self_service.take_break, length_ms)
            text = phrase(
                "You're on a break until {time}. Your chips will keep.", time=date(until_ms)
            )
            await call.announce(text, *frames)

    @command(
        name="forget-me", description=listed("Delete everything that this bot stores about you")
    )
    async def forget_me(self, interaction: Interaction) -> None:
        async with answering(self._services, interaction) as call:
            user_id, say = interaction.user.id, call.say
            choice = button_row(
                button(say("Delete my data"), Action.FORGET, user_id, style=ButtonStyle.danger),
                button(say("Keep it"), Action.KEEP, user_id),
            )
            await call.reply.tell(guides.FORGET_QUESTION, view=choice)
