"""The servers that Discord has said each application is in, or has been removed from."""

from sqlalchemy import delete, func, select, update

from bot.store.schema import chores, installs, servers, tables, wallets
from bot.store.tables import FIRST_OWN_ID, Shards, first_id_at, on_shards
from bot.store.transaction import Transaction, insert_new

_BY_ALL = func.count() == func.count(installs.c.removed_ms)


def on_shard(tx: Transaction, application_id: int, shard: Shards) -> set[int]:
    """Find the servers that an application was last known to be in."""
    ours = installs.c.application_id == application_id, installs.c.removed_ms.is_(None)
    query = select(installs.c.guild_id).where(*ours, on_shards(shard, installs.c.guild_id))
    return set(tx.scalars(query))


def is_known(tx: Transaction, guild_id: int) -> bool:
    """Say whether a server has had the bot, even under a release that kept no list."""
    columns = installs.c.guild_id, servers.c.guild_id, wallets.c.scope
    return any(tx.scalar(select(each).where(each == guild_id).limit(1)) for each in columns)


def note(tx: Transaction, guild_id: int, application_id: int, removed_ms: int | None) -> bool:
    """Store a removal, at its first time, or its end. Say whether the row is new."""
    key = {"guild_id": guild_id, "application_id": application_id}
    is_new = insert_new(tx, installs, key | {"removed_ms": removed_ms})
    stored = installs.c.removed_ms
    differs = stored.is_(None) if removed_ms else stored.is_not(None)
    tx.execute(update(installs).filter_by(**key).where(differs).values(removed_ms=removed_ms))
    return is_new


def removed_ms(tx: Transaction, guild_id: int) -> int | None:
    """Return when the last of this store's applications left a server, if all have."""
    last = select(func.max(installs.c.removed_ms)).where(installs.c.guild_id == guild_id)
    at_ms: int | None = tx.scalar(last.group_by(installs.c.guild_id).having(_BY_ALL))
    return at_ms


def removed_before(tx: Transaction, before_ms: int) -> list[int]:
    query = select(installs.c.guild_id).group_by(installs.c.guild_id)
    return list(tx.scalars(query.having(_BY_ALL, func.max(installs.c.removed_ms) < before_ms)))


def has_played_since(tx: Transaction, guild_id: int, since_ms: int) -> bool:
    """Say whether a member opened a table after a time, which its Discord id tells."""
    later = tables.c.id.between(first_id_at(since_ms), FIRST_OWN_ID - 1)
    return bool(tx.scalar(select(tables.c.id).where(later, tables.c.guild_id == guild_id).limit(1)))


def forget(tx: Transaction, guild_id: int) -> None:
    tx.execute(delete(installs).where(installs.c.guild_id == guild_id))


def drop_chores(tx: Transaction, guild_id: int) -> None:
    tx.execute(delete(chores).where(chores.c.guild_id == guild_id))
