"""Keep each server's seasons, their podiums, and who holds the champion's role."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def _keys(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False) for name in names]


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False) for name in names]


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "seasons",
        *_keys("guild_id", "number"),
        *_numbers("ends_ms", "channel_id", "reset_to"),
        *_texts("stage", "locale"),
    )
    op.create_table(
        "podiums",
        *_keys("user_id", "guild_id", "season"),
        *_numbers("place", "amount"),
        *_texts("name"),
    )
    op.create_index("podiums_by_season", "podiums", ["guild_id", "season"])
    op.create_table("crowns", *_keys("guild_id", "user_id", "role_id"), *_texts("state"))
