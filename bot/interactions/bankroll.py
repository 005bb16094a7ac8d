"""A player's chips: what they have, and today's free ones."""

from bot.casino.economy import bankrolls
from bot.ids import Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature
from bot.render import reports
from bot.text.commands import listed

feature = Feature()


@feature.command("balance", listed("See your bankroll"))
async def balance(call: Call) -> None:
    await call.reply.tell(reports.balance(call.say, await call.read(bankrolls.holdings)))


@feature.command("daily", listed("Collect today's free chips"))
@feature.button(Action.DAILY)
async def daily(call: Call) -> None:
    await call.reply.tell(reports.daily(await call.change(bankrolls.claim_daily)))
    await call.redraw_tables_of(call.request.user_id)
