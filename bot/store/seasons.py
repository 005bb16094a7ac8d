"""Seasons, their podiums and the champion's role."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select, update

from bot.store.inserts import insert_new
from bot.store.rankings import Measure
from bot.store.schema import crowns, podiums, seasons
from bot.store.transaction import Transaction


class Stage(StrEnum):
    OPEN = "open"
    SETTLING = "settling"  # the hands in play; no new bet is taken
    RESETTING = "resetting"  # the wallets, a batch at a time
    ANNOUNCING = "announcing"
    OVER = "over"


@dataclass(slots=True)
class Season:
    guild_id: int
    number: int = 1
    stage: str = Stage.OPEN.value
    ends_ms: int = 0  # 0 until it is ended by hand
    channel_id: int = 0  # for the announcement
    locale: str = "en-US"
    reset_to: int = 0  # the last user id so far
    measure: Measure = "net"


def _of(guild_id: int, number: int) -> ColumnElement[bool]:
    return (seasons.c.guild_id == guild_id) & (seasons.c.number == number)


def current(tx: Transaction, guild_id: int) -> Season:
    query = select(seasons).where(seasons.c.guild_id == guild_id).order_by(seasons.c.number.desc())
    row = tx.execute(query.limit(1)).mappings().first()
    return Season(**row) if row else Season(guild_id)


def ended_ms(tx: Transaction, guild_id: int, number: int) -> int:
    return tx.scalar(select(seasons.c.ends_ms).where(_of(guild_id, number))) or 0


def save(tx: Transaction, season: Season) -> None:
    """The server's settings must be locked."""
    values = asdict(season) | {"stage": str(season.stage)}
    if not insert_new(tx, seasons, values):
        tx.execute(update(seasons).where(_of(season.guild_id, season.number)).values(values))


class Placing(NamedTuple):
    place: int
    user_id: int
    name: str
    amount: int


def keep_podium(tx: Transaction, season: Season, placings: Iterable[Placing]) -> None:
    for each in placings:
        where = {"guild_id": season.guild_id, "season": season.number}
        tx.execute(insert(podiums), where | each._asdict())


def podium(tx: Transaction, guild_id: int, number: int) -> list[Placing]:
    query = select(*podiums.c[Placing._fields]).order_by(podiums.c.place, podiums.c.user_id.desc())
    rows = tx.execute(query.where(podiums.c.guild_id == guild_id, podiums.c.season == number))
    return [Placing(*row) for row in rows]


def count_won(tx: Transaction, guild_id: int, user_id: int) -> int:
    return len(titles(tx, guild_id, user_id))


def titles(tx: Transaction, guild_id: int, user_id: int) -> list[int]:
    """List the numbers of the seasons that a user has won in a server, oldest first."""
    theirs = podiums.c.user_id == user_id, podiums.c.guild_id == guild_id, podiums.c.place == 1
    return list(tx.scalars(select(podiums.c.season).where(*theirs).order_by(podiums.c.season)))


class Crown(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int
    state: str


TO_GIVE, GIVEN, TO_TAKE = "to give", "given", "to take"


def _is(crown: Crown) -> list[ColumnElement[bool]]:
    return [crowns.c[name] == getattr(crown, name) for name in Crown._fields[:-1]]


def pass_crown(tx: Transaction, guild_id: int, role_id: int, user_ids: Iterable[int]) -> None:
    tx.execute(update(crowns).where(crowns.c.guild_id == guild_id).values(state=TO_TAKE))
    for user_id in user_ids:
        crown = Crown(guild_id, user_id, role_id, TO_GIVE)
        tx.execute(delete(crowns).where(*_is(crown)))
        tx.execute(insert(crowns), crown._asdict())


def give_up_crowns(tx: Transaction, user_id: int) -> list[int]:
    """Return the servers where a role must be taken back."""
    theirs = update(crowns).where(crowns.c.user_id == user_id).values(state=TO_TAKE)
    return list(tx.scalars(theirs.returning(crowns.c.guild_id)))


def crowns_to_move(tx: Transaction, guild_id: int) -> list[Crown]:
    pending = crowns.c.guild_id == guild_id, crowns.c.state != GIVEN
    return [Crown(*row) for row in tx.execute(select(*crowns.c[Crown._fields]).where(*pending))]


def note_moved(tx: Transaction, crown: Crown, *, held: bool) -> None:
    unchanged = *_is(crown), crowns.c.state == crown.state
    if held:
        tx.execute(update(crowns).where(*unchanged).values(state=GIVEN))
    else:
        tx.execute(delete(crowns).where(*unchanged))
