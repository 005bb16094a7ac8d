"""Make a table's thread, bring its players in, and archive it when the table has closed."""

from collections.abc import AsyncIterator

from bot.background.chores import DONE, NOW, Again
from bot.casino.table import in_threads, lifecycle
from bot.casino.table.thread import Thread
from bot.chores.tools import Tools, attempt
from bot.clock import now_ms
from bot.publisher.reply import only
from bot.render import event_text
from bot.store import cooldowns, tables
from bot.store.chores import Chore
from bot.store.tables import TableRow
from bot.text.language import language_for

_PUBLIC, _PRIVATE = 11, 12
_APART_MS = 1_500  # between an event's threads, which all come from one channel
_LAST_EDIT_MS = 60_000


async def keep(tools: Tools, chore: Chore) -> Again:
    await tools.publisher.progress.store_all()
    if not (found := await tools.read(in_threads.status, chore.subject_id)):
        return DONE
    row, thread, event_id = found
    if thread is None:
        return await _archive(tools, row)
    if not row.has_channel:
        if event_id and (
            free_ms := await tools.change(cooldowns.begin, event_id, now_ms(), _APART_MS)
        ):
            return Again(free_ms)
        await _make(tools, row, thread)
        return NOW
    if waiting := thread.to_bring_in:
        await (_call if event_id else _add)(tools, row, waiting)
        await tools.change(in_threads.note_brought_in, row.id, waiting)
    if not row.message_id and (frame := await tools.change(lifecycle.lease, row.id, now_ms())):
        await tools.dispatcher.committed(frame)
    return DONE


async def _make(tools: Tools, row: TableRow, thread: Thread) -> None:
    async for thread_id in _candidates(tools, row, thread):
        if await tools.change(in_threads.move_in, row.id, thread_id, now_ms()):
            return
    await tools.change(lifecycle.abandon, row.id, now_ms())


async def _candidates(tools: Tools, row: TableRow, thread: Thread) -> AsyncIterator[int]:
    """Making a thread takes no nonce, so first look for one that an earlier try made."""
    http, parent_id = tools.client.http, row.parent_id or 0
    if thread.tried and (
        active := await attempt("list threads", http.get_active_threads(row.guild_id))
    ):
        ours = thread.name, parent_id, tools.client.user and tools.client.user.id
        for each in active["threads"]:
            alike = (each["name"], int(each["parent_id"]), int(each["owner_id"])) == ours
            if alike and int(each["id"]) > thread.after_id:
                yield int(each["id"])
    await tools.change(in_threads.note_trying, row.id)
    making = http.start_thread_without_message(
        parent_id,
        name=thread.name,
        auto_archive_duration=1440,
        type=_PUBLIC if thread.invited is None else _PRIVATE,  # type: ignore[arg-type]
        invitable=True,  # or the bot might need Manage Threads; the table checks who may play
    )
    if made := await attempt(f"make a thread in {parent_id}", making):
        yield int(made["id"])


async def _add(tools: Tools, row: TableRow, user_ids: list[int]) -> None:
    for user_id in await tools.read(in_threads.who_can_play, row.guild_id, user_ids, now_ms()):
        await attempt(
            "add to a thread", tools.client.http.add_user_to_thread(row.channel_id, user_id)
        )


async def _call(tools: Tools, row: TableRow, user_ids: list[int]) -> None:
    """One message tells them all, where adding each would take seven calls."""
    pinged = await tools.read(in_threads.who_wants_pings, row.guild_id, user_ids)
    text = language_for(row.locale)(event_text.your_table(user_ids))
    await tools.post(row.channel_id, row.channel_id, content=text, allowed_mentions=only(*pinged))


async def _archive(tools: Tools, row: TableRow) -> Again:
    if row.shown_version < row.version and abs(now_ms() - (row.closed_ms or 0)) < _LAST_EDIT_MS:
        return Again(now_ms() + 2_000)  # nothing in an archived thread can be edited
    if row.has_channel and not await tools.read(tables.open_in_channel, row.channel_id):
        await attempt(
            "archive a thread", tools.client.http.edit_channel(row.channel_id, archived=True)
        )
    return DONE
