"""Copy each entry of a server's log to its log channel."""

from bot.background.chores import DONE, NOW, Again
from bot.background.tools import Tools
from bot.casino.audit_log import Entry
from bot.features.moderation import words
from bot.store import audit_log as log_rows
from bot.store.chores import Chore
from bot.text.language import language_for


async def post_next(tools: Tools, chore: Chore) -> Again:
    if not (found := await tools.read(log_rows.next_to_post, chore.guild_id)):
        return DONE
    row_id, row = found
    text = words.entry(language_for(row.locale), Entry.of(row))
    await tools.post(row.post_in or 0, chore.guild_id ^ row_id, content=text)
    await tools.change(log_rows.note_posted, row_id)
    return NOW
