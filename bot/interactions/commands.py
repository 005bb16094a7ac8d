"""`/blackjack`."""

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Range, choices, command, describe

from bot.casino import training
from bot.casino.economy import bankrolls, records
from bot.casino.table import lifecycle, play, reposts, solo, starting
from bot.casino.table.plan import StartOptions
from bot.interactions import answers, learning, opening, solo_hand
from bot.interactions.call import answering
from bot.interactions.options import (
    LENGTHS_MS,
    Amount,
    AmountOrNone,
    Commands,
    one_of,
    settings_from,
    with_rules,
)
from bot.interactions.presses import asking_before_a_forfeit
from bot.render import guides, reports
from bot.render.ids import Action
from bot.render.layout import Rows, button
from bot.text.commands import listed
from game import CHIP
from game.words import Chips, phrase


@command(name="play", description=listed("Play a hand on your own, here and now"))
@describe(bet=listed("Such as 100, 1k, half or all (default your last)"))
async def play_solo(interaction: Interaction, bet: Range[str, 1, 30] | None = None) -> None:
    async with answering(interaction) as call:
        await solo_hand.show(call, call.change(solo.deal, bet))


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
        "Classic is hit and stay; Vegas adds doubles, splits and more; European has no hole card"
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
    async with answering(interaction) as call:
        frame = await opening.here(call, call.change(starting.start, asked))
        if money and frame and frame.scene and money * CHIP < frame.scene.options.money:
            await call.reply.tell(
                phrase(
                    "A `money` below this server's {opening} is for you alone, and only if you "
                    "had no bankroll here. `mode:Tournament` starts everyone level.",
                    opening=Chips(frame.scene.options.money),
                )
            )


@command(description=listed("Bring the table to the bottom of the chat"))
async def table(interaction: Interaction) -> None:
    async with answering(interaction) as call:
        # Not limited to one process: only the message's writer can act on it.
        frame = await call.services.database.run(lambda tx: reposts.ask_for(tx, call.request))
        await answers.bring_down(call, frame)


@command(description=listed("Give up your seat; a dealt hand is played as a stay"))
async def leave(interaction: Interaction) -> None:
    async with answering(interaction) as call, asking_before_a_forfeit(call):
        await call.announce(phrase("You have left the table."), await call.change(play.leave_here))


@command(description=listed("Close this table after any round in play (starter or moderator)"))
async def end(interaction: Interaction) -> None:
    async with answering(interaction) as call:
        frame = await call.change(lifecycle.end)
        if frame.closed:
            await call.announce(phrase("The table is settled and closed."), frame)
        else:
            await call.announce(phrase("The table will close when this round ends."), frame)


@command(name="help", description=listed("This table's rules in plain words"))
async def show_help(interaction: Interaction) -> None:
    async with answering(interaction) as call:
        await answers.help(call)


@command(description=listed("See your bankroll"))
async def balance(interaction: Interaction) -> None:
    async with answering(interaction) as call:
        await call.reply.tell(reports.balance(call.say, await call.read(bankrolls.holdings)))


@command(description=listed("Collect today's free chips"))
async def daily(interaction: Interaction) -> None:
    async with answering(interaction) as call:
        await answers.daily(call)


@command(description=listed("See who leads this server"))
@describe(
    by=listed("What to rank by (default Bankroll)"),
    page=listed("The page to open"),
    season=listed("Show the podium of this past season"),
)
@choices(by=one_of(listed("Bankroll"), listed("Net winnings")))
async def leaderboard(
    interaction: Interaction,
    by: str = "Bankroll",
    page: Range[int, 1, 100_000] = 1,
    season: Range[int, 1, 100_000] | None = None,
) -> None:
    ranking = Action.RICHEST if by == "Bankroll" else Action.WINNERS
    async with answering(interaction) as call:
        if season:
            await call.reply.tell(*await answers.past_season(call, season))
        else:
            await call.reply.tell(*await answers.leaderboard(call, ranking, page))


@command(description=listed("Hands, streaks, winnings and a chart of the bankroll"))
@describe(player=listed("Whose statistics (default yours)"))
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    async with answering(interaction) as call:
        await answers.statistics(call, (player or interaction.user).id)


@command(description=listed("Your recent rounds, card by card"))
async def history(interaction: Interaction) -> None:
    async with answering(interaction) as call:
        await call.reply.tell(*await answers.history(call, 1))


@command(description=listed("Go through one of your rounds with the coach"))
@describe(round=listed("A round id from /blackjack history (default your last)"))
async def review(interaction: Interaction, round: Range[str, 1, 40] | None = None) -> None:
    async with answering(interaction) as call:
        await learning.review(call, round)


@command(description=listed("The best move for every hand under these rules"))
async def chart(interaction: Interaction) -> None:
    async with answering(interaction) as call:
        await learning.chart(call, await call.read(training.rules_to_learn))


@command(description=listed("Practise moves or card counting, with no chips and no clock"))
@describe(drill=listed("What to practise (default Moves)"), decks=listed("Decks in the shoe"))
@choices(drill=one_of(listed("Moves"), listed("Counting")))
async def train(
    interaction: Interaction, drill: str = "Moves", decks: Range[int, 1, 8] | None = None
) -> None:
    async with answering(interaction) as call:
        await learning.teach(call, call.change(training.begin, drill == "Counting", decks))


@command(description=listed("Get the proof that a shoe was shuffled fairly"))
@describe(round=listed("A round id from /blackjack history (default: the last shoe here)"))
async def verify(interaction: Interaction, round: Range[str, 1, 40] | None = None) -> None:
    async with answering(interaction) as call:
        await answers.proof(call, await call.read(records.find_proof, round))


@command(name="break", description=listed("Lock yourself out of Blackjack for a while"))
@describe(length=listed("It covers every server and cannot be shortened"))
@choices(length=one_of(*LENGTHS_MS))
async def take_break(interaction: Interaction, length: str) -> None:
    async with answering(interaction) as call:
        await answers.take_break(call, LENGTHS_MS[length], confirmed=False)


@command(name="forget-me", description=listed("Delete everything that this bot stores about you"))
async def forget_me(interaction: Interaction) -> None:
    async with answering(interaction) as call:
        user_id, say = interaction.user.id, call.say
        choice = Rows(
            [
                button(say("Delete my data"), Action.FORGET, user_id, style=ButtonStyle.danger),
                button(say("Keep it"), Action.KEEP, user_id),
            ]
        )
        await call.reply.tell(guides.FORGET_QUESTION, view=choice)


def commands(*, user_installs: bool) -> app_commands.Group:
    group = app_commands.Group(
        name="blackjack",
        description=listed("Play Blackjack"),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=user_installs
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=user_installs),
    )
    every: Commands = [
        play_solo,
        start,
        table,
        leave,
        end,
        show_help,
        balance,
        daily,
        leaderboard,
        stats,
    ]
    for each in [*every, history, review, chart, train, verify, take_break, forget_me]:
        group.add_command(each)
    return group
