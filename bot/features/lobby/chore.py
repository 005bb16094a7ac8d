"""Keep a lobby's message up to date."""

from bot.background.chores import DONE, Again
from bot.background.panels import REST_MS, show
from bot.background.tools import Tools
from bot.clock import now_ms
from bot.features.lobby import rules as lobby
from bot.features.lobby import words
from bot.store import panels
from bot.store.chores import FURTHEST_MS, Chore
from bot.text.language import language_for


async def keep(tools: Tools, chore: Chore) -> Again:
    if not (panel := await tools.read(lobby.of_channel, chore.subject_id)):
        return DONE
    view = words.panel(
        language_for(panel.locale), await tools.read(lobby.listings, panel.channel_id)
    )
    # The daily edit finds out about a deletion that happened while the bot was down.
    if await show(tools, panel, view, always=True):
        return Again(now_ms() + FURTHEST_MS, REST_MS)
    await tools.change(panels.remove, panel.id)
    return DONE
