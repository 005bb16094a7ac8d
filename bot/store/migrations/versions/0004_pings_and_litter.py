"""Keep track of pings, of who wants none, and of messages that are yet to be deleted."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "pings",
        _key("table_id"),
        _key("user_id"),
        _key("question"),
        *_numbers("guild_id"),
        sa.Column("message_id", sa.BigInteger),
    )
    op.create_table("muted", _key("user_id"))
    op.create_table("litter", _key("message_id"), *_numbers("table_id", "guild_id", "channel_id"))
