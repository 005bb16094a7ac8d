"""What the core needs to know of seasons: which is under way, and who has won them."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select

from bot.store.rankings import Measure
from bot.store.schema import podiums, seasons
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

    @property
    def podiums(self) -> int:
        """How many of the server's seasons have one, up to and with this."""
        return self.number - (self.stage in (Stage.OPEN, Stage.SETTLING))


def current(tx: Transaction, guild_id: int) -> Season:
    query = select(seasons).where(seasons.c.guild_id == guild_id).order_by(seasons.c.number.desc())
    row = tx.execute(query.limit(1)).mappings().first()
    return Season(**row) if row else Season(guild_id)


def titles(tx: Transaction, guild_id: int, user_id: int) -> list[int]:
    """List the numbers of the seasons that a user has won in a server, oldest first."""
    theirs = podiums.c.user_id == user_id, podiums.c.guild_id == guild_id, podiums.c.place == 1
    return list(tx.scalars(select(podiums.c.season).where(*theirs).order_by(podiums.c.season)))


def count_won(tx: Transaction, guild_id: int, user_id: int) -> int:
    return len(titles(tx, guild_id, user_id))
