"""Keep the work that is still to be done in the background."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "chores",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("subject_id", sa.BigInteger, primary_key=True, autoincrement=False),
        *(
            sa.Column(name, sa.BigInteger, nullable=False)
            for name in ("guild_id", "due_ms", "asked", "holder_id", "held_until_ms")
        ),
    )
    op.create_index("chores_by_time", "chores", ["due_ms"])
