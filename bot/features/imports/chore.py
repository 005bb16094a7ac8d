"""Set the balances of a confirmed import."""

from bot.background.chores import DONE, Again
from bot.background.tools import Tools
from bot.clock import now_ms
from bot.features.imports import rules as importing
from bot.store.chores import Chore


async def apply(tools: Tools, chore: Chore) -> Again:
    while await tools.change(importing.apply_part, chore.guild_id, now_ms()):
        pass
    await tools.redraw_tables(chore.guild_id)
    return DONE
