"""Keep each player's badges, what they have bought, and the felt and card back that they use."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _per_player(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(name, _key("user_id"), _key("guild_id"), *columns)
    op.create_index(f"{name}_by_server", name, ["guild_id"])


def upgrade() -> None:
    _per_player("badges", sa.Column("badge", sa.Text, primary_key=True))
    _per_player("purchases", _key("item"))
    _per_player("looks", *(sa.Column(name, sa.Text, nullable=False) for name in ("felt", "back")))
