"""Keep each learner's progress, and what each player's departures from the chart have cost."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table("learners", _key("user_id"), sa.Column("state", sa.Text, nullable=False))
    op.create_table(
        "habits",
        _key("user_id"),
        _key("scope"),
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("situation", "chosen", "better")),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("times", "cost")),
    )
