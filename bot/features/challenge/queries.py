"""Deals, tries at them, duels and their records.

A deal and its tries are found by their `contest`: the day of a challenge, or the id of a duel.
"""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Index,
    Row,
    Table,
    delete,
    func,
    insert,
    select,
    tuple_,
    update,
)

from bot.casino import hooks
from bot.features.challenge.deals import HANDS, Deal, Marked, score
from bot.store.aliases import keyed_hash
from bot.store.eligibility import is_ranked
from bot.store.retention import DAY_MS, HISTORY_DAYS
from bot.store.schema import cooldowns, key_columns, metadata, number_columns, text_columns
from bot.store.transaction import Sql, Transaction, insert_new
from game import stored

DEAL_DAYS = 4  # by when nobody can be playing one
_BATCH = 1_000


deals = Table(
    "deals",
    metadata,
    *key_columns("guild_id", "contest"),
    *number_columns("at_ms"),
    *number_columns("user_id", nullable=True),  # whose personal challenge it is
    *text_columns("state"),
)
tries = Table(
    "tries",
    metadata,
    *key_columns("guild_id", "contest", "user_id"),
    *number_columns("at_ms", "table_id", "streak"),
    *number_columns("score", nullable=True),  # once it is finished
    *text_columns("state"),
    Index("tries_by_user", "user_id", "guild_id", "contest"),
    Index("tries_by_time", "at_ms"),
)
duels = Table(
    "duels",
    metadata,
    *key_columns("id"),
    *number_columns("guild_id", "channel_id", "first_user_id", "second_user_id", "at_ms"),
    *number_columns("message_id", nullable=True),
    *text_columns("locale", "stage", "state"),
    Index("duels_by_first", "first_user_id"),
    Index("duels_by_second", "second_user_id"),
)
records = Table(
    "duel_records",
    metadata,
    *key_columns("user_id", "guild_id", "rival_user_id"),
    *number_columns("won", "lost", "drawn"),
)


@dataclass(slots=True)
class _Hands:
    hands: list[Marked]
    ends_ms: int = 0


@dataclass(slots=True)
class Try:
    """One person's go at a deal."""

    guild_id: int
    contest: int
    user_id: int
    at_ms: int
    table_id: int = 0
    streak: int = 0  # of days, once a challenge is finished
    hands: list[Marked] = field(default_factory=list)
    ends_ms: int = 0  # of its day, in the time zone that it began in

    @property
    def is_finished(self) -> bool:
        return len(self.hands) == HANDS

    @property
    def score(self) -> int:
        return score(self.hands)

    @property
    def net(self) -> int:
        return sum(hand.net for hand in self.hands)


class Stage(StrEnum):
    OPEN = "open"
    OVER = "over"
    TOLD = "told"  # to its channel


class Ending(StrEnum):
    PLAYED = "played"
    FORFEIT = "forfeit"
    DECLINED = "declined"
    LAPSED = "lapsed"


@dataclass(slots=True)
class Course:
    """How a duel has gone. It names nobody, but for their places in `Duel.user_ids`."""

    pings: bool = False
    excused: bool = False  # from a forfeit
    ending: Ending | None = None
    winner: int | None = None
    news: list[str] = field(default_factory=list)  # of the winner


@dataclass(slots=True)
class Duel:
    id: int
    guild_id: int
    channel_id: int
    first_user_id: int  # who invited the second
    second_user_id: int
    at_ms: int
    locale: str
    course: Course
    stage: Stage = Stage.OPEN
    message_id: int | None = None  # of the invitation, or 0 if Discord refused it

    @property
    def user_ids(self) -> tuple[int, int]:
        return self.first_user_id, self.second_user_id

    @property
    def ends_ms(self) -> int:
        return self.at_ms + DAY_MS

    def rival_of(self, user_id: int) -> int:
        return self.second_user_id if user_id == self.first_user_id else self.first_user_id


class Record(NamedTuple):
    won: int
    lost: int
    drawn: int


_DEAL, _HANDS, _COURSE = stored.Format(Deal), stored.Format(_Hands), stored.Format(Course)
_READ_DEAL = Sql("SELECT state FROM deals WHERE guild_id = :guild_id AND contest = :contest")
_TRY_KEY = ["guild_id", "contest", "user_id"]
_SAVE_TRY = Sql.update("tries", ["table_id", "streak", "score", "state"], _TRY_KEY)
_READ_TRY = Sql(
    "SELECT guild_id, contest, user_id, at_ms, table_id, streak, state FROM tries "
    "WHERE guild_id = :guild_id AND contest = :contest AND user_id = :user_id"
)


def deal_of(tx: Transaction, guild_id: int, contest: int) -> Deal | None:
    rows = tx.rows(_READ_DEAL, {"guild_id": guild_id, "contest": contest})
    return _DEAL.from_text(rows[0][0]) if rows else None


def add_deal(
    tx: Transaction, guild_id: int, contest: int, deal: Deal, owner_id: int | None, now_ms: int
) -> None:
    """Store a deal, unless another process has just stored its own."""
    row = {"guild_id": guild_id, "contest": contest, "at_ms": now_ms, "user_id": owner_id}
    insert_new(tx, deals, row | {"state": _DEAL.to_text(deal)})


def try_of(tx: Transaction, guild_id: int, contest: int, user_id: int) -> Try | None:
    rows = tx.rows(_READ_TRY, {"guild_id": guild_id, "contest": contest, "user_id": user_id})
    if not rows:
        return None
    *plain, state = rows[0]
    found, played = Try(*plain), _HANDS.from_text(state)
    found.hands, found.ends_ms = played.hands, played.ends_ms
    return found


def _try_row(go: Try) -> dict[str, Any]:
    row = {name: getattr(go, name) for name in (*_TRY_KEY, "at_ms", "table_id", "streak")}
    final = go.score if go.is_finished else None
    return row | {"score": final, "state": _HANDS.to_text(_Hands(go.hands, go.ends_ms))}


def add_try(tx: Transaction, go: Try) -> None:
    insert_new(tx, tries, _try_row(go))


def save_try(tx: Transaction, go: Try) -> None:
    tx.send(_SAVE_TRY, _try_row(go))


def tables_of(tx: Transaction, user_id: int) -> list[int]:
    query = select(tries.c.table_id).where(tries.c.user_id == user_id)
    return list(tx.scalars(query.order_by(tries.c.table_id)))


def last_finished(tx: Transaction, guild_id: int, user_id: int) -> Try | None:
    """Return the latest challenge that someone finished."""
    theirs = tries.c.user_id == user_id, tries.c.guild_id == guild_id, tries.c.streak > 0
    day = tx.scalar(select(func.max(tries.c.contest)).where(*theirs))
    return try_of(tx, guild_id, day, user_id) if day else None


def _ranked(guild_id: int, day: int, now_ms: int) -> list[ColumnElement[bool]]:
    finished = tries.c.guild_id == guild_id, tries.c.contest == day, tries.c.score.is_not(None)
    return [*finished, is_ranked(guild_id, tries.c.user_id, now_ms)]


def best_scores(tx: Transaction, guild_id: int, day: int, now_ms: int, most: int) -> dict[int, int]:
    query = select(tries.c.user_id, tries.c.score).where(*_ranked(guild_id, day, now_ms))
    best = query.order_by(tries.c.score.desc(), tries.c.table_id).limit(most)
    return {row.user_id: row.score for row in tx.execute(best)}


def place_of(tx: Transaction, guild_id: int, day: int, now_ms: int, points: int) -> tuple[int, int]:
    """Return the place that a score has, and how many are ranked."""
    query = select(func.count().filter(tries.c.score > points), func.count()).select_from(tries)
    above, ranked = tx.execute(query.where(*_ranked(guild_id, day, now_ms))).one()
    return above + 1, ranked


def _duel_row(duel: Duel) -> dict[str, Any]:
    row = asdict(duel) | {"stage": duel.stage.value, "state": _COURSE.to_text(duel.course)}
    del row["course"]
    return row


def _duel(row: Row[Any]) -> Duel:
    plain = row._asdict()
    course, stage = _COURSE.from_text(plain.pop("state")), Stage(plain.pop("stage"))
    return Duel(**plain, course=course, stage=stage)


def add_duel(tx: Transaction, duel: Duel) -> None:
    tx.execute(insert(duels).values(_duel_row(duel)))


def save_duel(tx: Transaction, duel: Duel) -> None:
    tx.execute(update(duels).where(duels.c.id == duel.id).values(_duel_row(duel)))


def duel(tx: Transaction, duel_id: int, *, lock: bool) -> Duel | None:
    query = select(duels).where(duels.c.id == duel_id)
    row = tx.execute(query.with_for_update() if lock else query).first()
    return _duel(row) if row else None


def duels_of(tx: Transaction, user_id: int, guild_id: int | None = None) -> list[Duel]:
    """Find someone's duels, newest first, in one server or in all."""
    theirs = (duels.c.first_user_id == user_id) | (duels.c.second_user_id == user_id)
    query = select(duels).where(theirs).order_by(duels.c.id.desc())
    query = query.where(duels.c.guild_id == guild_id) if guild_id else query
    return list(map(_duel, tx.execute(query)))


def lock_open_duels(tx: Transaction, guild_id: int) -> list[Duel]:
    query = select(duels).where(duels.c.guild_id == guild_id, duels.c.stage == Stage.OPEN.value)
    return list(map(_duel, tx.execute(query.order_by(duels.c.id.desc()).with_for_update())))


def add_to_record(
    tx: Transaction, guild_id: int, user_id: int, rival_id: int, more: Record
) -> None:
    key = {"user_id": user_id, "guild_id": guild_id, "rival_user_id": rival_id}
    if not insert_new(tx, records, key | more._asdict()):
        sums = {name: records.c[name] + count for name, count in more._asdict().items()}
        tx.execute(update(records).filter_by(**key).values(sums))


def unname_rival(tx: Transaction, rival_id: int, stand_in: int) -> None:
    against = update(records).where(records.c.rival_user_id == rival_id)
    tx.execute(against.values(rival_user_id=stand_in))


def record_of(tx: Transaction, guild_id: int, user_id: int, rival_id: int | None = None) -> Record:
    """Return someone's record against one rival, or against all."""
    query = select(*(func.coalesce(func.sum(records.c[name]), 0) for name in Record._fields))
    query = query.where(records.c.user_id == user_id, records.c.guild_id == guild_id)
    query = query.where(records.c.rival_user_id == rival_id) if rival_id else query
    return Record(*map(int, tx.execute(query).one()))


def end_cooldown(tx: Transaction, name: str) -> None:
    tx.execute(delete(cooldowns).where(cooldowns.c.owner_id == keyed_hash(tx, name)))


@hooks.on_prune
def _prune(tx: Transaction, now_ms: int) -> int:
    removed = 0
    for table, kept_days in ((deals, DEAL_DAYS), (tries, HISTORY_DAYS), (duels, HISTORY_DAYS)):
        old = select(*table.primary_key).where(table.c.at_ms < now_ms - kept_days * DAY_MS)
        batch = tuple_(*table.primary_key).in_(old.limit(_BATCH))
        removed += tx.execute(delete(table).where(batch)).rowcount
    return removed
