"""Let a daily's day end at any hour, note when the bot ran, and keep unconfirmed settings."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _number(name: str, default: str | None = None) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, server_default=default)


def upgrade() -> None:
    for table in ("wallets", "traces"):
        op.add_column(table, _number("daily_shift_ms", "0"))
    op.create_table("uptimes", _key("from_ms"), _number("to_ms"))
    op.create_table(
        "settings_drafts",
        _key("id"),
        _number("guild_id"),
        _number("at_ms"),
        sa.Column("changes", sa.Text, nullable=False),
    )
