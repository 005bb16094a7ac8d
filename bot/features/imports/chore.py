"""Set the balances of a confirmed import."""

from bot.background.chores import DONE, Again, after
from bot.background.tools import Tools
from bot.clock import now_ms
from bot.features.imports import rules as importing
from bot.store.chores import Chore

_LOOK_AGAIN_MS = 2_000


async def apply(tools: Tools, chore: Chore) -> Again:
    """Set every part. Whoever has staked too much is unseated, and set once that has settled."""
    guild_id, unseated = chore.guild_id, set[int]()
    while (staked := await tools.change(importing.apply_part, guild_id, now_ms())) is not None:
        if unseated.intersection(staked):
            return after(_LOOK_AGAIN_MS)
        unseated.update(staked)
        for user_id in staked:
            for frame in await tools.change(importing.release_stakes, guild_id, user_id, now_ms()):
                await tools.dispatcher.redrawn(frame)
    await tools.redraw_tables(guild_id)
    return DONE
