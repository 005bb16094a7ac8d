"""Who is ranked: a person who is in the server now, and is not banned.

Leaderboards, seasons, events, roles and prizes all ask here. Whether someone is in the server is
kept in their wallet, or for one who has none, in a sighting. `publisher.members` asks Discord.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, and_, delete, exists, false, func, select, update

from bot.store import wallets as wallet_rows
from bot.store.aliases import alias
from bot.store.schema import bans, sightings, wallets
from bot.store.transaction import Sql, Transaction

TRUSTED_MS = 6 * 3_600_000  # what Discord said of a member
_SIGHT = Sql(
    "INSERT INTO sightings (user_id, guild_id, seen_ms, gone) "
    "VALUES (:user_id, :guild_id, :seen_ms, :gone) ON CONFLICT (user_id, guild_id) "
    "DO UPDATE SET seen_ms = excluded.seen_ms, gone = excluded.gone"
)


class Presence(NamedTuple):
    gone: bool
    seen_ms: int


def banned_ids(guild_id: int, now_ms: int) -> Select[tuple[int]]:
    named = bans.c.guild_id == guild_id, bans.c.member_id.is_not(None)
    return select(bans.c.member_id).where(*named, bans.c.until_ms > now_ms)


def is_ranked(guild_id: int, user_id: ColumnElement[int], now_ms: int) -> ColumnElement[bool]:
    """The rule as a condition on another table's column of user ids.

    They have played, so a wallet that was imported since is no reason to think them gone.
    """
    wallet = wallets.c.user_id == user_id, wallets.c.scope == guild_id, wallets.c.seen_ms > 0
    sighting = sightings.c.user_id == user_id, sightings.c.guild_id == guild_id
    return and_(
        user_id.not_in(banned_ids(guild_id, now_ms)),
        ~func.coalesce(
            select(wallets.c.gone).where(*wallet).scalar_subquery(),
            select(sightings.c.gone).where(*sighting).scalar_subquery(),
            false(),
        ),
    )


def ranked_among(
    tx: Transaction, guild_id: int, user_ids: Collection[int], now_ms: int
) -> list[int]:
    """The rule as a filter, which keeps the order."""
    gone = {each for each, known in _presence(tx, guild_id, user_ids).items() if known.gone}
    unranked = gone | banned_among(tx, guild_id, user_ids, now_ms)
    return [each for each in user_ids if each not in unranked]


def in_doubt(tx: Transaction, guild_id: int, user_ids: Collection[int], now_ms: int) -> list[int]:
    """Pick out those who must be checked before they are shown.

    That includes anyone whose ban does not name them yet, as after `forget-me`.
    """
    known = _presence(tx, guild_id, user_ids)
    trusted = {each for each in known if abs(now_ms - known[each].seen_ms) <= TRUSTED_MS}
    trusted -= banned_among(tx, guild_id, user_ids, now_ms)
    return [each for each in user_ids if each not in trusted]


def is_thought_gone(tx: Transaction, guild_id: int, user_id: int) -> bool:
    return any(known.gone for known in _presence(tx, guild_id, [user_id]).values())


def _presence(tx: Transaction, guild_id: int, user_ids: Collection[int]) -> dict[int, Presence]:
    held = wallet_rows.get(tx, guild_id, user_ids, lock=False).values()
    known = {wallet.user_id: Presence(wallet.gone, wallet.seen_ms) for wallet in held}
    if others := [each for each in user_ids if each not in known]:
        theirs = sightings.c.guild_id == guild_id, sightings.c.user_id.in_(others)
        rows = tx.execute(select(*sightings.c["user_id", "gone", "seen_ms"]).where(*theirs))
        known |= {row.user_id: Presence(row.gone, row.seen_ms) for row in rows}
    return known


def banned_among(
    tx: Transaction, guild_id: int, user_ids: Collection[int], now_ms: int
) -> set[int]:
    owners = {alias(tx, guild_id, each): each for each in user_ids}
    in_force = select(bans.c.alias).where(bans.c.alias.in_(owners), bans.c.until_ms > now_ms)
    return {owners[each] for each in tx.scalars(in_force)}


def note(tx: Transaction, guild_id: int, names: Mapping[int, str | None], now_ms: int) -> None:
    """Keep what is known of these users as of now.

    A name of None says that they have left. An empty one says that Discord would not tell, so what
    was believed stands.
    """
    for user_id, name in sorted(names.items()):
        theirs = wallets.c.scope == guild_id, wallets.c.user_id == user_id
        # A ban is named only to keep a wallet off the boards, or it would undo `forget-me`.
        ban = update(bans).where(
            bans.c.alias == alias(tx, guild_id, user_id), exists().where(*theirs)
        )
        tx.execute(ban.values(guild_id=guild_id, member_id=user_id))
        gone = is_thought_gone(tx, guild_id, user_id) if name == "" else name is None
        news = {"seen_ms": now_ms, "gone": gone}
        wallet = update(wallets).where(*theirs)
        if not tx.execute(wallet.values(news | ({"name": name} if name else {}))).rowcount:
            tx.send(_SIGHT, news | {"guild_id": guild_id, "user_id": user_id})


def unname_bans(tx: Transaction, user_id: int) -> None:
    tx.execute(update(bans).where(bans.c.member_id == user_id).values(member_id=None))


def prune(tx: Transaction, now_ms: int) -> int:
    """Delete the sightings that are too old to trust, and say how many there were."""
    return tx.execute(delete(sightings).where(sightings.c.seen_ms < now_ms - TRUSTED_MS)).rowcount
