"""Let a table be one player's own, or live in a thread."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for name in ("host_id", "parent_id"):
        op.add_column("tables", sa.Column(name, sa.BigInteger))
    op.execute(
        "CREATE INDEX tables_by_host ON tables (host_id, guild_id) WHERE host_id IS NOT NULL"
    )
    op.execute("CREATE INDEX tables_by_parent ON tables (parent_id) WHERE closed_ms IS NULL")
