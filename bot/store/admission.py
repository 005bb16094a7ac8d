"""All that decides whether someone may bet, read in one statement."""

import json
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from bot.store.aliases import alias
from bot.store.database import Transaction
from bot.store.schema import bans, breaks, seasons, servers
from bot.store.seasons import Stage


class Admission(NamedTuple):
    break_until_ms: int
    banned_until_ms: int
    settings: dict[str, Any]
    season_is_ending: bool


_PARTS = (
    select(breaks.c.until_ms).where(breaks.c.user_id == bindparam("user")),
    select(bans.c.until_ms).where(bans.c.alias == bindparam("alias")),
    select(servers.c.settings).where(servers.c.guild_id == bindparam("guild")),
    select(seasons.c.number).where(
        seasons.c.guild_id == bindparam("guild"),
        (seasons.c.stage == Stage.SETTLING.value) | (seasons.c.stage == Stage.RESETTING.value),
    ),
)
_QUERY = select(*(part.scalar_subquery() for part in _PARTS))


def read(tx: Transaction, guild_id: int, user_id: int) -> Admission:
    keys = {"user": user_id, "guild": guild_id, "alias": alias(tx, guild_id, user_id)}
    break_ms, ban_ms, settings, ending = tx.execute(_QUERY, keys).one()
    return Admission(break_ms or 0, ban_ms or 0, json.loads(settings or "{}"), bool(ending))
