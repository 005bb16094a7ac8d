"""Copy each entry of a server's log to its log channel."""

from bot.background.chores import DONE, NOW, Again
from bot.casino.server.log import Entry
from bot.chores.tools import Tools
from bot.render import log_text
from bot.store import deeds
from bot.store.chores import Chore
from bot.text.language import language_for


async def post_next(tools: Tools, chore: Chore) -> Again:
    if not (found := await tools.read(deeds.next_to_post, chore.guild_id)):
        return DONE
    row_id, row = found
    text = log_text.entry(language_for(row.locale), Entry.of(row))
    await tools.post(row.post_in or 0, chore.guild_id ^ row_id, content=text)
    await tools.change(deeds.note_posted, row_id)
    return NOW
