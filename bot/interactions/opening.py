"""Open, find, leave and close a channel's table."""

from discord import InteractionResponseType
from discord.app_commands import Range, choices, describe

from bot.casino.table import betting, lifecycle, play, reposts, starting
from bot.casino.table.frame import Frame
from bot.casino.table.plan import StartOptions
from bot.ids import Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.interactions.options import Amount, AmountOrNone, one_of, settings_from, with_rules
from bot.text.commands import listed
from game import CHIP
from game.words import Chips, phrase

feature = Feature()


@feature.command("start", listed("Open a table in this channel"))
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
    call: Call,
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
    frame = await call.change(starting.start, asked)
    await _bring_down(call, frame)
    if money and frame.scene and money * CHIP < frame.scene.options.money:
        await call.reply.tell(
            phrase(
                "A `money` below this server's {opening} is for you alone, and only if you "
                "had no bankroll here. `mode:Tournament` starts everyone level.",
                opening=Chips(frame.scene.options.money),
            )
        )


@feature.command("table", listed("Bring the table to the bottom of the chat"))
async def table(call: Call) -> None:
    # Not limited to one process: only the message's writer can act on it.
    frame = await call.services.database.run(lambda tx: reposts.ask_for(tx, call.request))
    await _bring_down(call, frame)


@feature.command("leave", listed("Give up your seat; a dealt hand is played as a stay"))
async def leave(call: Call) -> None:
    await call.announce(phrase("You have left the table."), await call.change(play.leave_here))


@feature.command("end", listed("Close this table after any round in play (starter or moderator)"))
async def end(call: Call) -> None:
    await end_this(call, None)


@feature.button(Action.END)
async def end_this(call: Call, table_id: int | None) -> None:
    frame = await call.change(lifecycle.end, table_id)
    if frame.closed:
        await call.announce(phrase("The table is settled and closed."), frame)
    else:
        await call.announce(phrase("The table will close when this round ends."), frame)


@feature.button(Action.AGAIN)
async def start_again(call: Call, table_id: int) -> None:
    frame, differs = await call.change(starting.start_again, table_id)
    await _bring_down(call, frame)
    if differs:
        await call.reply.tell(
            phrase(
                "The last table went beyond what members may choose here, so this one keeps "
                "within the server's settings."
            )
        )


@feature.button(Action.TABLE_HERE)
async def find_or_open(call: Call) -> None:
    """Open a table with the server's settings. If there is one, the refusal leads to it."""
    await _bring_down(call, await call.change(starting.start, StartOptions({})))


@feature.button(Action.SEAT)
async def take_a_seat(call: Call, table_id: int) -> None:
    frame, _ = await call.change(play.press, table_id, betting.take_seat)
    link = call.request.place.link(frame.message_id)
    await call.announce(phrase("You have a seat. Bet at the table: {link}", link=link), frame)


async def _bring_down(call: Call, frame: Frame) -> None:
    reply = call.reply
    if not await call.services.dispatcher.bring_down(frame, reply):
        await reply.tell(
            phrase("I couldn't post the table just now. Try `/blackjack table` again.")
        )
    elif reply.interaction.response.type is not InteractionResponseType.channel_message:
        await reply.tell(phrase("The table is at the bottom of the chat."))
