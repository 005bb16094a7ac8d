"""Create the first schema. A migration is a fixed record, so it never imports the current one."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _keys(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False) for name in names]


def _numbers(*names: str, nullable: bool = False) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=nullable) for name in names]


def _serial() -> sa.Column[int]:
    return sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True)


def _partial_index(name: str, table: str, column: str, where: str, unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, [column], unique=unique, sqlite_where=only, postgresql_where=only)


def upgrade() -> None:
    op.create_table(
        "tables",
        *_keys("id"),
        *_numbers("guild_id", "channel_id", "version", "shown_version"),
        *_numbers("writer", "writer_until_ms"),
        *_numbers("message_id", "deadline_ms", "closed_ms", nullable=True),
        sa.Column("idle", sa.Boolean, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    _partial_index("one_table_per_channel", "tables", "channel_id", "closed_ms IS NULL", True)
    _partial_index("tables_behind", "tables", "id", "shown_version < version")
    _partial_index("tables_closed", "tables", "closed_ms", "closed_ms IS NOT NULL")
    op.create_index("tables_by_deadline", "tables", ["deadline_ms"])

    op.create_table(
        "wallets",
        *_keys("user_id", "scope"),
        *_numbers("balance", "net", "hands", "wins", "pushes", "decisions", "by_the_book"),
        *_numbers("streak", "best_streak", "worst_streak", "daily_day"),
        sa.CheckConstraint("balance >= 0", name="never_overdrawn"),
    )
    op.create_index("wallets_by_balance", "wallets", ["scope", "balance", "user_id"])
    op.create_index("wallets_by_net", "wallets", ["scope", "net", "user_id"])

    op.create_table(
        "ledger",
        _serial(),
        *_numbers("at_ms", "user_id", "scope", "to_wallet", "to_table", "to_house", "balance"),
        *_numbers("table_id", "round", "actor_id", nullable=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.CheckConstraint("to_wallet + to_table + to_house = 0", name="entry_balances"),
    )
    op.create_index("ledger_by_wallet", "ledger", ["user_id", "scope", "id"])
    _partial_index("ledger_by_actor", "ledger", "actor_id", "actor_id IS NOT NULL")

    op.create_table(
        "plays",
        _serial(),
        *_numbers("at_ms", "guild_id", "table_id", "round", "user_id"),
        sa.Column("record", sa.Text, nullable=False),
        sa.UniqueConstraint("table_id", "round", "user_id", name="round_settles_once"),
    )
    op.create_index("plays_by_user", "plays", ["user_id", "guild_id", "id"])

    op.create_table(
        "proofs",
        _serial(),
        *_numbers("at_ms", "guild_id", "channel_id", "table_id", "first_round", "last_round"),
        sa.Column("proof", sa.Text, nullable=False),
        sa.UniqueConstraint("table_id", "last_round", name="shoe_retires_once"),
    )
    op.create_index("proofs_by_channel", "proofs", ["channel_id", "id"])

    op.create_table("visits", *_keys("user_id", "table_id"))
    op.create_index("visits_by_table", "visits", ["table_id"])
    op.create_table("clicks", *_keys("id"), *_numbers("at_ms"))
    op.create_table("breaks", *_keys("user_id"), *_numbers("until_ms"))
    op.create_table("servers", *_keys("guild_id"), sa.Column("settings", sa.Text, nullable=False))
