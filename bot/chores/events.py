"""Move an event on, and keep its message up to date."""

from bot.background.chores import DONE, Again
from bot.casino.events import running, sittings
from bot.casino.events.event import Stage
from bot.chores.panels import REST_MS, show
from bot.chores.tools import Tools
from bot.clock import now_ms
from bot.render import event_text
from bot.store.chores import Chore

_LOOK_AGAIN_MS = 30_000  # a table that is set aside, or a season that ends, tells nobody


async def run(tools: Tools, chore: Chore) -> Again:
    await tools.change(running.advance, chore.subject_id, now_ms(), event_text.thread_name)
    if not (now := await tools.read(running.progress, chore.subject_id)):
        return DONE
    event = now.event
    for sitting in event.sittings if event.is_over else ():
        if frame := await tools.change(sittings.call_off, sitting, now_ms()):
            await tools.dispatcher.redrawn(frame)
    if not await show(tools, now.panel, event_text.panel(now)):
        await tools.change(running.give_up, chore.subject_id, now_ms())
    if event.is_over:
        if event.champion and event.prize:
            await tools.redraw_tables(chore.guild_id)
        return DONE
    return Again(
        event.due_ms if event.stage is Stage.SIGN_UP else now_ms() + _LOOK_AGAIN_MS, REST_MS
    )
