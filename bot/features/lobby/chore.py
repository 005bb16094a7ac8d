"""Keep a lobby's message up to date."""

from dataclasses import replace

from bot.background.chores import DONE, Again
from bot.background.panels import REST_MS, is_outside_play, show
from bot.background.tools import Tools
from bot.clock import now_ms
from bot.features.lobby import rules as lobby
from bot.features.lobby import words
from bot.store import panels
from bot.store.chores import FURTHEST_MS, Chore
from bot.text.language import language_for


async def keep(tools: Tools, chore: Chore) -> Again:
    if not (panel := await tools.read(panels.open_of, chore.subject_id, chore.kind)):
        return DONE
    say = language_for(panel.locale)
    if await is_outside_play(tools, panel):
        await show(tools, panel, words.closed(say))
        await tools.change(panels.save, replace(panel, closed_ms=now_ms()))
        return DONE
    view = words.panel(say, await tools.read(lobby.listings, panel.channel_id))
    # The daily edit finds out about a deletion that happened while the bot was down.
    if await show(tools, panel, view, always=True):
        return Again(now_ms() + FURTHEST_MS, REST_MS)
    await tools.change(panels.take_down, panel)
    return DONE
