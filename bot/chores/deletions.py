"""Delete a channel's messages that have had their use, such as a table's old copies."""

from bot.background.chores import DONE, Again
from bot.chores.tools import Tools
from bot.store import deletions, tables
from bot.store.chores import Chore


async def delete_all(tools: Tools, chore: Chore) -> Again:
    for old in await tools.read(deletions.in_channel, chore.subject_id):
        row = await tools.read(tables.get, old.table_id, lock=False)
        if row and row.message_id == old.message_id:  # its repost was cut short
            await tools.publisher.finish_repost(row.id, old.message_id)
        else:
            await tools.delete(old.channel_id, old.message_id)
            await tools.change(deletions.remove, old.message_id)
    return Again(0, 5_000) if await tools.read(deletions.in_channel, chore.subject_id) else DONE
