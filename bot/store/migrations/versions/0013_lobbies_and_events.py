"""Keep each lobby and event with the message that shows it, and count events won."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "panels",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        *(
            sa.Column(name, sa.BigInteger, nullable=False)
            for name in ("guild_id", "channel_id", "message_id", "shown")
        ),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "locale", "state")),
        sa.Column("closed_ms", sa.BigInteger),
    )
    op.execute(
        "CREATE UNIQUE INDEX one_panel_per_channel ON panels (channel_id, kind) "
        "WHERE closed_ms IS NULL"
    )
    op.add_column(
        "wallets", sa.Column("events_won", sa.BigInteger, nullable=False, server_default="0")
    )
