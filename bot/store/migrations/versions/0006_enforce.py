"""Settings now bind members, but for servers that chose theirs when they were only defaults."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    tx = op.get_bind()
    save = sa.text("UPDATE servers SET settings = :settings WHERE guild_id = :id")
    for guild_id, text in tx.execute(sa.text("SELECT guild_id, settings FROM servers")).all():
        if chosen := json.loads(text):
            tx.execute(save, {"id": guild_id, "settings": json.dumps(chosen | {"enforce": False})})
