"""Keep a table's language beside its state, so that even an unreadable one can speak it."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("locale", sa.Text, nullable=False, server_default="en-US"))
