"""Turn one's own pings on or off."""

from bot.features.pings import chore
from bot.features.pings import rules as pinging
from bot.ids import Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.store.chores import Kind
from game.words import phrase

feature = Feature(chores={Kind.PING: chore.keep})


@feature.button(Action.PINGS)
async def choose(call: Call, wanted: int) -> None:
    require(wanted in (0, 1))
    await call.change(pinging.choose_pings, bool(wanted))
    if wanted:
        await call.announce(phrase("I'll ping you when others are waiting for your move."))
    else:
        await call.announce(phrase("I won't ping you, in any server. **More** turns that back on."))
