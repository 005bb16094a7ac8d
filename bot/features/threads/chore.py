"""Make a table's thread, bring its players in, and archive it when the table has closed."""

from collections.abc import AsyncIterator
from typing import Final, Literal

import discord

from bot.background.chores import DONE, NOW, Again, after
from bot.background.tools import Tools, attempt
from bot.casino.settings import who_wants_pings
from bot.casino.table import lifecycle
from bot.casino.table.thread import Thread
from bot.clock import now_ms
from bot.features.threads import rules as threads
from bot.features.threads import words
from bot.render.layout import only
from bot.store import tables
from bot.store.chores import Chore
from bot.store.tables import TableRow
from bot.text.language import language_for

_PUBLIC: Final = 11
_PRIVATE: Final = 12
_PLAIN_NAME = "Blackjack"  # where a server's filters refuse the name of whoever opened it
_BAD_NAME = 50035, 200000, 200001
_LAST_EDIT_MS = 60_000


async def keep(tools: Tools, chore: Chore) -> Again:
    await tools.publisher.messages.store_all()
    if not (found := await tools.read(threads.status, chore.subject_id)):
        return DONE
    row, thread, event_id, made_its_thread = found
    if thread is None:
        return await _archive(tools, row) if made_its_thread or _is_ours(tools, row) else DONE
    if not row.has_channel:
        await _make(tools, row, thread)
        return NOW
    if waiting := thread.to_bring_in:
        await (_call if event_id else _add)(tools, row, waiting)
        await tools.change(threads.note_brought_in, row.id, waiting)
    if not row.message_id and (frame := await tools.change(lifecycle.lease, row.id, now_ms())):
        await tools.dispatcher.committed(frame)
    return DONE


async def _make(tools: Tools, row: TableRow, thread: Thread) -> None:
    async for thread_id in _candidates(tools, row, thread):
        if await tools.change(threads.move_in, row.id, thread_id, now_ms()):
            return
    await tools.change(lifecycle.abandon, row.id, now_ms())


async def _candidates(tools: Tools, row: TableRow, thread: Thread) -> AsyncIterator[int]:
    """Making a thread takes no nonce, so first look for one that an earlier try made."""
    http, parent_id = tools.client.http, row.parent_id or 0
    kind: Literal[11, 12] = _PUBLIC if thread.invited is None else _PRIVATE
    if thread.tried and (
        active := await attempt("list threads", http.get_active_threads(row.guild_id))
    ):
        ours = parent_id, tools.client.user and tools.client.user.id
        for each in active["threads"]:
            is_ours = (int(each["parent_id"]), int(each["owner_id"])) == ours
            is_private = each["type"] == _PRIVATE
            alike = each["name"] in (thread.name, _PLAIN_NAME) and is_private == (kind == _PRIVATE)
            if is_ours and alike and int(each["id"]) > thread.after_id:
                yield int(each["id"])
    await tools.change(threads.note_trying, row.id)

    async def make(name: str) -> int:
        try:
            # Invitable, or the bot might need Manage Threads. The table checks who may play.
            made = await http.start_thread_without_message(
                parent_id, name=name, auto_archive_duration=1440, type=kind, invitable=True
            )
        except discord.HTTPException as refusal:
            if refusal.code not in _BAD_NAME or name == _PLAIN_NAME:
                raise
            return await make(_PLAIN_NAME)
        return int(made["id"])

    if thread_id := await attempt(f"make a thread in {parent_id}", make(thread.name)):
        yield thread_id


async def _add(tools: Tools, row: TableRow, user_ids: list[int]) -> None:
    for user_id in await tools.read(threads.who_to_add, row, user_ids, now_ms()):
        await attempt(
            "add to a thread", tools.client.http.add_user_to_thread(row.channel_id, user_id)
        )


async def _call(tools: Tools, row: TableRow, user_ids: list[int]) -> None:
    """One message tells them all, where adding each would take seven calls."""
    pinged = await tools.read(who_wants_pings, row.guild_id, user_ids)
    text = language_for(row.locale)(words.your_table(user_ids))
    await tools.post(row.channel_id, row.channel_id, content=text, allowed_mentions=only(*pinged))


def _is_ours(tools: Tools, row: TableRow) -> bool:
    """Say whether the bot made this thread, for an earlier table. A member's own is left open."""
    thread, me = tools.client.get_channel(row.channel_id), tools.client.user
    return isinstance(thread, discord.Thread) and me is not None and thread.owner_id == me.id


async def _archive(tools: Tools, row: TableRow) -> Again:
    if row.shown_version < row.version and abs(now_ms() - (row.closed_ms or 0)) < _LAST_EDIT_MS:
        return after(2_000)  # nothing in an archived thread can be edited
    if row.has_channel and not await tools.read(tables.open_in_channel, row.channel_id):
        await attempt(
            "archive a thread", tools.client.http.edit_channel(row.channel_id, archived=True)
        )
    return DONE
