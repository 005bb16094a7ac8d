"""Seasons, their podiums and the champion's role."""

from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from bot.store import ledger as entries
from bot.store.aliases import alias
from bot.store.chores import Kind
from bot.store.rankings import Ranking, Row
from bot.store.schema import chores, crowns, ledger, podiums, season_losses, seasons, wallets
from bot.store.seasons import Season
from bot.store.transaction import Transaction, insert_new
from bot.store.wallets import Wallet


class Placing(NamedTuple):
    place: int
    user_id: int
    name: str
    amount: int


class Crown(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int
    state: str
    refusals: int = 0  # in a row, of the step that it waits for


TO_GIVE, GIVEN, TO_TAKE = "to give", "given", "to take"


def _of(guild_id: int, number: int) -> ColumnElement[bool]:
    return (seasons.c.guild_id == guild_id) & (seasons.c.number == number)


def get(tx: Transaction, guild_id: int, number: int) -> Season:
    return Season(**tx.execute(select(seasons).where(_of(guild_id, number))).mappings().one())


def save(tx: Transaction, season: Season) -> None:
    """Add or change a season. The server's settings must be locked."""
    values = asdict(season) | {"stage": str(season.stage)}
    if not insert_new(tx, seasons, values):
        tx.execute(update(seasons).where(_of(season.guild_id, season.number)).values(values))


def anyone_played(tx: Transaction, guild_id: int) -> bool:
    played = select(wallets.c.user_id).where(wallets.c.scope == guild_id, wallets.c.rounds > 0)
    return tx.scalar(played.limit(1)) is not None


def owners_in_play(tx: Transaction, guild_id: int) -> list[int]:
    staked = wallets.c.scope == guild_id, wallets.c.worth != wallets.c.balance
    return list(tx.scalars(select(wallets.c.user_id).where(*staked)))


def is_importing(tx: Transaction, guild_id: int) -> bool:
    its = chores.c.kind == Kind.IMPORT.value, chores.c.subject_id == guild_id
    return tx.scalar(select(chores.c.asked).where(*its)) is not None


def contenders(
    tx: Transaction, season: Season, ranking: Ranking, unranked: Collection[int], count: int
) -> list[Row]:
    """Find the best, in their final order: by amount, by rounds, then by who got there first.

    Someone who was last found gone before the season ended counts, since they may be back.
    """
    amount = wallets.c[ranking.by]
    query = select(wallets.c.user_id, wallets.c.name, amount, wallets.c.rounds).where(
        wallets.c.scope == season.guild_id,
        wallets.c.rounds >= ranking.least_rounds,
        ~wallets.c.gone | (wallets.c.seen_ms < season.ends_ms),
        wallets.c.user_id.not_in(unranked),
    )
    query = query.order_by(amount.desc(), wallets.c.rounds.desc()).limit(count)
    if not (best := [Row(*row) for row in tx.execute(query)]):
        return []
    last_change = select(func.coalesce(func.max(ledger.c.id), 0)).where(
        ledger.c.user_id == wallets.c.user_id,
        ledger.c.scope == wallets.c.scope,
        ledger.c.to_house != 0,
    )
    if ranking.by == "net":
        last_change = last_change.where(ledger.c.kind == entries.Kind.SETTLEMENT.value)
    # The ledger is read only for those who can place.
    query = query.where(amount >= best[-1].amount)
    query = query.order_by(last_change.scalar_subquery(), wallets.c.user_id)
    return [Row(*row) for row in tx.execute(query)]


def keep_podium(tx: Transaction, season: Season, placings: Iterable[Placing]) -> None:
    for each in placings:
        where = {"guild_id": season.guild_id, "season": season.number}
        tx.execute(insert(podiums), where | each._asdict())


def podium(tx: Transaction, guild_id: int, number: int) -> list[Placing]:
    query = select(*podiums.c[Placing._fields]).order_by(podiums.c.place, podiums.c.user_id.desc())
    rows = tx.execute(query.where(podiums.c.guild_id == guild_id, podiums.c.season == number))
    return [Placing(*row) for row in rows]


def clear_nets(tx: Transaction, guild_id: int, after_id: int, last_id: int) -> None:
    batch = wallets.c.scope == guild_id, wallets.c.user_id.between(after_id + 1, last_id)
    counted = (wallets.c.rounds > 0) | (wallets.c.net != 0)
    tx.execute(update(wallets).where(*batch, counted).values(net=0, rounds=0))


def keep_loss(tx: Transaction, wallet: Wallet) -> None:
    """Keep what a wallet has lost this season under an alias, for its successor to open with."""
    key = alias(tx, wallet.scope, wallet.user_id)
    tx.execute(delete(season_losses).where(season_losses.c.alias == key))
    if wallet.net < 0:
        tx.execute(insert(season_losses).values(alias=key, scope=wallet.scope, net=wallet.net))


def clear_losses(tx: Transaction, guild_id: int) -> None:
    tx.execute(delete(season_losses).where(season_losses.c.scope == guild_id))


def _is(crown: Crown) -> list[ColumnElement[bool]]:
    return [crowns.c[name] == getattr(crown, name) for name in ("guild_id", "user_id", "role_id")]


def crowns_in(tx: Transaction, guild_id: int) -> list[Crown]:
    query = select(*crowns.c[Crown._fields]).where(crowns.c.guild_id == guild_id)
    return [Crown(*row) for row in tx.execute(query)]


def dethrone(tx: Transaction, guild_id: int) -> None:
    theirs = update(crowns).where(crowns.c.guild_id == guild_id, crowns.c.state != TO_TAKE)
    tx.execute(theirs.values(state=TO_TAKE, refusals=0))


def add_crown(tx: Transaction, crown: Crown) -> None:
    tx.execute(delete(crowns).where(*_is(crown)))
    tx.execute(insert(crowns), crown._asdict())


def give_up_crowns(tx: Transaction, user_id: int) -> list[int]:
    """Mark a user's roles to be taken back, and return their servers."""
    theirs = update(crowns).where(crowns.c.user_id == user_id).values(state=TO_TAKE, refusals=0)
    return list(tx.scalars(theirs.returning(crowns.c.guild_id)))


def move_crown(tx: Transaction, crown: Crown, state: str | None, refusals: int = 0) -> None:
    """Change a crown's state, or with None delete it, unless it has changed since it was read."""
    unchanged = *_is(crown), crowns.c.state == crown.state
    if state:
        tx.execute(update(crowns).where(*unchanged).values(state=state, refusals=refusals))
    else:
        tx.execute(delete(crowns).where(*unchanged))
