"""Move an event on, and keep its message up to date."""

from bot.background.chores import DONE, Again
from bot.background.panels import REST_MS, show
from bot.background.tools import Tools
from bot.clock import now_ms
from bot.features.events import heats, stages, words
from bot.features.events.event import Stage
from bot.store.chores import Chore

_LOOK_AGAIN_MS = 30_000  # a table that is set aside, or a season that ends, tells nobody


async def run(tools: Tools, chore: Chore) -> Again:
    await tools.change(stages.advance, chore.subject_id, now_ms(), words.thread_name)
    if not (now := await tools.read(stages.progress, chore.subject_id)):
        return DONE
    event = now.event
    for event_table in event.tables if event.is_over else ():
        if frame := await tools.change(heats.call_off, event_table, now_ms()):
            await tools.dispatcher.redrawn(frame)
    if not await show(tools, now.panel, words.panel(now)):
        await tools.change(stages.give_up, chore.subject_id, now_ms())
    if event.is_over:
        if event.champion and event.prize:
            await tools.redraw_tables(chore.guild_id)
        return DONE
    return Again(
        event.due_ms if event.stage is Stage.SIGN_UP else now_ms() + _LOOK_AGAIN_MS, REST_MS
    )
