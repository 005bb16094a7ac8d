"""A player's chips: what they have, and today's free ones."""

from bot.casino.economy import bankrolls
from bot.casino.requests import Request
from bot.casino.table import next_steps
from bot.ids import HOME, Action, Offer
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render import reports
from bot.store.transaction import Transaction
from bot.text.commands import listed
from game.words import phrase

feature = Feature()


@feature.command("balance", listed("See your bankroll"))
async def balance(call: Call) -> None:
    holdings = await call.read(bankrolls.holdings)
    steps = [each for each in await call.read(next_steps.to_play) if each.action != Action.DAILY]
    if holdings.refill.can_be_claimed:
        steps.append(Offer(phrase("Daily"), Action.DAILY))
    await call.show(reports.balance(call.say, holdings), [*steps, HOME])


@feature.command("daily", listed("Collect today's free chips"))
@feature.button(Action.DAILY)
async def daily(call: Call) -> None:
    claim, steps = await call.change(_claim)
    await call.show(reports.daily(claim), steps, [HOME])
    await call.redraw_tables_of(call.request.user_id)


def _claim(tx: Transaction, request: Request) -> tuple[bankrolls.Claim, list[Offer]]:
    """Find the next step in the same transaction, so that no later fault can hide the claim."""
    return bankrolls.claim_daily(tx, request), next_steps.to_play(tx, request)
