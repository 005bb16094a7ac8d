"""Keep what managers did, beginning with what the ledger holds of it, and whom they banned."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _numbers(*names: str, nullable: bool = False) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=nullable) for name in names]


def upgrade() -> None:
    op.create_table(
        "log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        *_numbers("at_ms", "guild_id"),
        *_numbers("actor_id", "user_id", "post_in", nullable=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("locale", "deed")),
    )
    op.create_index("log_by_server", "log", ["guild_id", "id"])
    op.create_index("log_by_actor", "log", ["actor_id", "guild_id", "id"])
    op.create_index("log_by_user", "log", ["user_id", "guild_id", "id"])
    op.execute("CREATE INDEX log_to_post ON log (guild_id, id) WHERE post_in IS NOT NULL")
    op.get_bind().exec_driver_sql(
        "INSERT INTO log (at_ms, guild_id, actor_id, user_id, locale, deed) "
        """SELECT at_ms, scope, actor_id, user_id, 'en-US', '{"version":1,"kind":"' || kind || """
        """'","amount":' || to_wallet || ',"balance":' || balance || '}' """
        "FROM ledger WHERE kind IN ('give', 'take', 'reset') ORDER BY id"
    )
    op.create_table("bans", _key("alias"), *_numbers("until_ms"))
    op.create_table("traces", _key("alias"), *_numbers("scope", "opening", "daily_day", "until_ms"))
    key = op.create_table("alias_key", sa.Column("key", sa.Text, primary_key=True))
    op.bulk_insert(key, [{"key": secrets.token_hex(32)}])
