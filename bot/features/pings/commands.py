"""Turn one's own pings on or off."""

from bot.features.pings import chore, words
from bot.features.pings import rules as pinging
from bot.ids import HOME, Action
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.store.chores import Kind

feature = Feature(chores={Kind.PING: chore.keep})


@feature.button(Action.PINGS)
async def choose(call: Call, wanted: int | None = None) -> None:
    """Show whether a player is pinged, after making any choice that the button names."""
    if wanted is not None:
        require(wanted in (0, 1))
        await call.change(pinging.choose_pings, bool(wanted))
    text, switch = words.choice(await call.read(pinging.choice_of))
    await call.show(text, [switch, HOME])
