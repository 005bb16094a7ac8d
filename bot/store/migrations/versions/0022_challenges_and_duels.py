"""Keep the daily challenge's deals and tries, and duels with their records."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def _keys(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False) for name in names]


def _numbers(*names: str, nullable: bool = False) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=nullable) for name in names]


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "deals",
        *_keys("guild_id", "contest"),
        *_numbers("at_ms"),
        *_numbers("user_id", nullable=True),
        *_texts("state"),
    )
    op.create_table(
        "tries",
        *_keys("guild_id", "contest", "user_id"),
        *_numbers("at_ms", "table_id", "streak"),
        *_numbers("score", nullable=True),
        *_texts("state"),
    )
    op.create_index("tries_by_user", "tries", ["user_id", "guild_id", "contest"])
    op.create_index("tries_by_time", "tries", ["at_ms"])
    op.create_table(
        "duels",
        *_keys("id"),
        *_numbers("guild_id", "channel_id", "first_user_id", "second_user_id", "at_ms"),
        *_numbers("message_id", nullable=True),
        *_texts("locale", "stage", "state"),
    )
    op.create_index("duels_by_first", "duels", ["first_user_id"])
    op.create_index("duels_by_second", "duels", ["second_user_id"])
    op.create_table(
        "duel_records",
        *_keys("user_id", "guild_id", "rival_user_id"),
        *_numbers("won", "lost", "drawn"),
    )
