"""Index one wallet in 61, from which a place far down a leaderboard is estimated."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    for column, listed in (("worth", "NOT gone"), ("net", "NOT gone AND rounds > 0")):
        where = sa.text(f"{listed} AND user_id % 61 = 0")
        op.create_index(
            f"some_wallets_by_{column}",
            "wallets",
            ["scope", column],
            sqlite_where=where,
            postgresql_where=where,
        )
