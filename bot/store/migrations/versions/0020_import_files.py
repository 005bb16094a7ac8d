"""Keep an import's file while its columns may be changed, and the names that it gives."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _contents(name: str) -> list[sa.Column[Any]]:
    return [
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column(name, sa.Text, nullable=False),
    ]


def upgrade() -> None:
    op.create_table("import_files", _key("import_id"), *_contents("packed"))
    op.create_table("import_names", _key("import_id"), _key("part"), *_contents("names"))
