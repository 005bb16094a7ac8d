"""All that decides whether someone may bet, read in one statement."""

import json
from typing import Any, NamedTuple

from bot.store.aliases import alias
from bot.store.seasons import Stage
from bot.store.transaction import Sql, Transaction


class Admission(NamedTuple):
    break_until_ms: int
    banned_until_ms: int
    settings: dict[str, Any]
    season_is_ending: bool


_QUERY = Sql(
    "SELECT (SELECT until_ms FROM breaks WHERE user_id = :user), "
    "(SELECT until_ms FROM bans WHERE alias = :alias), "
    "(SELECT settings FROM servers WHERE guild_id = :guild), "
    "(SELECT number FROM seasons WHERE guild_id = :guild "
    f"AND stage IN ('{Stage.SETTLING}', '{Stage.RESETTING}'))"
)


def read(tx: Transaction, guild_id: int, user_id: int) -> Admission:
    keys = {"user": user_id, "guild": guild_id, "alias": alias(tx, guild_id, user_id)}
    ((break_ms, ban_ms, settings, ending),) = tx.rows(_QUERY, keys)
    return Admission(break_ms or 0, ban_ms or 0, json.loads(settings or "{}"), bool(ending))
