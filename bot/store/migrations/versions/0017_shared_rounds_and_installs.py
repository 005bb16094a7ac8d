"""Record which solo rounds were shared, and which servers each application is in."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table("shared_rounds", _key("table_id"), _key("round"))
    op.create_table(
        "installs", _key("guild_id"), _key("application_id"), sa.Column("removed_ms", sa.BigInteger)
    )
    op.add_column("bans", sa.Column("guild_id", sa.BigInteger))
