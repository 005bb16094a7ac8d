"""Count each wallet's right moves in a row."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column(
        "wallets", sa.Column("right_moves", sa.BigInteger, nullable=False, server_default="0")
    )
