"""Move an event on, keep its message up to date and post its podium; and open a weekly one."""

from datetime import UTC, datetime

import discord

from bot.background.chores import DONE, Again
from bot.background.panels import REST_MS, is_outside_play, show
from bot.background.tools import Tools, attempt
from bot.casino import settings
from bot.casino.settings import who_wants_pings
from bot.casino.table.status import Closed
from bot.clock import now_ms
from bot.features.events import heats, series, stages, words
from bot.features.events.event import Stage
from bot.ids import Action, custom_id
from bot.publisher import members
from bot.render.layout import Rows, button, only
from bot.store import panels, wallets
from bot.store.chores import FURTHEST_MS, Chore
from bot.text.language import language_for

_LOOK_AGAIN_MS = 30_000  # a table that is set aside, or a season that ends, tells nobody
_NONCE_LASTS_MS = 120_000  # Discord promises "a few minutes"
_MOST_SEARCHED = 300  # messages


async def repeat(tools: Tools, chore: Chore) -> Again:
    if not (panel := await tools.read(panels.get, chore.subject_id)):
        return DONE
    if await is_outside_play(tools, panel):
        return Again(now_ms() + FURTHEST_MS)
    return Again(await tools.change(series.open_if_due, panel.id, now_ms()))


async def run(tools: Tools, chore: Chore) -> Again:
    await _advance(tools, chore)
    if not (now := await tools.read(stages.progress, chore.subject_id)):
        return DONE
    event = now.event
    why = Closed.CHANNEL if event.stage is Stage.OUTSIDE else Closed.CANCELLED
    for event_table in event.tables if event.is_over else ():
        if frame := await tools.change(heats.call_off, event_table, why, now_ms()):
            await tools.dispatcher.redrawn(frame)
    if not await show(tools, now.panel, words.panel(now)):
        await tools.change(stages.give_up, chore.subject_id, now_ms())
    if event.podium_due_ms:
        await tools.redraw_tables(chore.guild_id)  # which may show the winner's bankroll
        await _post_podium(tools, now)
        await tools.change(stages.note_podium_posted, chore.subject_id, now_ms())
    if event.is_over:
        return DONE
    return Again(
        event.due_ms if event.stage is Stage.SIGN_UP else now_ms() + _LOOK_AGAIN_MS, REST_MS
    )


async def _advance(tools: Tools, chore: Chore) -> None:
    panel = await tools.read(panels.get, chore.subject_id)
    if panel and not panel.closed_ms and await is_outside_play(tools, panel):
        await tools.change(stages.shut_out, panel.id, now_ms())
    checked: list[int] = []
    while unchecked := await tools.change(stages.advance, chore.subject_id, now_ms(), checked):
        await members.ranked_now(tools.client, tools.database, chore.guild_id, unchecked)
        checked += unchecked


async def _post_podium(tools: Tools, now: stages.Progress) -> None:
    """Post it once: its nonce covers a quick restart, and a look at the chat a longer outage."""
    panel, event, say = now.panel, now.event, language_for(now.panel.locale)
    if not event.champion:  # who has asked to be forgotten
        return
    may_be_there = now_ms() - event.podium_due_ms > _NONCE_LASTS_MS
    if may_be_there and await attempt("look for a podium", _has_podium(tools, now)):
        return
    pinged = await tools.read(who_wants_pings, panel.guild_id, [event.champion])
    server = await tools.read(settings.of_server, panel.guild_id)
    wallet = await tools.read(wallets.read, panel.guild_id, event.champion)
    next_steps = [
        button(say("See the event"), Action.MY_TABLE, panel.id),
        button(say("Play solo"), Action.SOLO),
    ]
    await tools.post(
        panel.channel_id,
        panel.id ^ event.podium_due_ms,
        content=words.podium(say, event, server, wallet.events_won if wallet else 0),
        view=Rows(next_steps),
        allowed_mentions=only(*pinged),
    )


async def _has_podium(tools: Tools, now: stages.Progress) -> bool:
    """Look among the messages that follow the crowning, for the bot's own with this event's id."""
    channel = tools.client.get_partial_messageable(now.panel.channel_id)
    crowned = datetime.fromtimestamp((now.event.podium_due_ms - _NONCE_LASTS_MS) / 1000, UTC)
    mark = custom_id(Action.MY_TABLE, now.panel.id)
    async for message in channel.history(after=crowned, limit=_MOST_SEARCHED):
        rows = (each for each in message.components if isinstance(each, discord.ActionRow))
        marked = any(part.custom_id == mark for row in rows for part in row.children)
        if marked and message.author == tools.client.user:
            return True
    return False
