"""Ping a player whom a shared table is waiting for, once, and take the ping away afterwards."""

from bot.background.chores import NOW, Again, after
from bot.background.tools import Tools
from bot.casino.markup import mention
from bot.casino.table.guest import Turn
from bot.casino.table.lifecycle import link_to
from bot.clock import now_ms
from bot.features.pings import queries
from bot.features.pings import rules as pinging
from bot.features.pings.queries import Ping
from bot.features.pings.words import ping_message
from bot.render.layout import only
from bot.store.chores import Chore
from bot.store.tables import TableRow
from bot.text.language import language_for

_AT_ONCE, _REST_MS = 4, 5_000  # a channel takes about five messages in five seconds


async def keep(tools: Tools, chore: Chore) -> Again:
    """Delete the pings that have had their answer, and send those that are due."""
    row, wanted, out = await tools.read(pinging.at_table, chore.subject_id)
    for ping, message_id in out.items():
        if row and message_id is None:  # a crash or an outage came as it was sent
            message_id = await _send(tools, row, ping, wanted.get(ping))
        if ping not in wanted:
            if row and message_id:
                await tools.delete(row.channel_id, message_id)
            await tools.change(queries.remove, ping)
    now, sent = now_ms(), 0
    for ping, turn in wanted.items():
        if sent == _AT_ONCE:
            return after(_REST_MS)
        is_due = ping not in out and turn.ping_ms <= now
        if row and is_due and await tools.change(pinging.reserve, ping):
            await _send(tools, row, ping, turn)
            sent += 1
    if sent:
        return NOW  # its player may have moved meanwhile
    # A move that was on its way as a ping went out does not ask for this, so look again.
    later = [turn.due_ms if ping in out else turn.ping_ms for ping, turn in wanted.items()]
    return Again(min((at_ms for at_ms in later if at_ms > now), default=None))


async def _send(tools: Tools, row: TableRow, ping: Ping, turn: Turn | None) -> int:
    """Post a ping and store its message. Its nonce brings back one that was posted before.

    With no `turn` it is only being looked for, so a new one notifies nobody.
    """
    nonce = hash(ping) % 2**64
    if turn:
        text, view = ping_message(language_for(row.locale), ping.user_id, turn, link_to(row))
        posted = await tools.post(
            row.channel_id, nonce, content=text, view=view, allowed_mentions=only(ping.user_id)
        )
    else:
        posted = await tools.post(row.channel_id, nonce, content=mention(ping.user_id))
    message_id = posted.id if posted else 0
    await tools.change(queries.note_message, ping, message_id)
    return message_id
