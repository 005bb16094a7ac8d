"""Keep a file's balances from its preview until they have all been set."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "imports",
        _key("id"),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("guild_id", "at_ms", "size")),
        sa.Column("confirmed_by", sa.BigInteger),
    )
    op.create_table(
        "import_parts",
        _key("import_id"),
        _key("part"),
        sa.Column("amounts", sa.Text, nullable=False),
    )
