"""Create the first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# A migration is a fixed record, so it names its columns here and never imports the schema.
_TABLES = {
    "tables": "id* guild_id channel_id version shown_version writer writer_until_ms "
    "message_id? deadline_ms? closed_ms? idle state",
    "wallets": "user_id* scope* balance net hands wins pushes decisions by_the_book "
    "streak best_streak worst_streak daily_day",
    "ledger": "id+ at_ms user_id scope to_wallet to_table to_house balance "
    "table_id? round? actor_id? kind",
    "plays": "id+ at_ms guild_id table_id round user_id record",
    "proofs": "id+ at_ms guild_id channel_id table_id first_round last_round proof",
    "visits": "user_id* table_id*",
    "clicks": "id* at_ms",
    "breaks": "user_id* until_ms",
    "servers": "guild_id* settings",
}
_INDEXES = [
    ("one_table_per_channel", "tables", "channel_id", "closed_ms IS NULL"),
    ("tables_by_deadline", "tables", "deadline_ms", None),
    ("tables_behind", "tables", "id", "shown_version < version"),
    ("tables_closed", "tables", "closed_ms", "closed_ms IS NOT NULL"),
    ("wallets_by_balance", "wallets", "scope balance user_id", None),
    ("wallets_by_net", "wallets", "scope net user_id", None),
    ("ledger_by_wallet", "ledger", "user_id scope id", None),
    ("ledger_by_actor", "ledger", "actor_id", "actor_id IS NOT NULL"),
    ("plays_by_user", "plays", "user_id guild_id id", None),
    ("proofs_by_channel", "proofs", "channel_id id", None),
    ("visits_by_table", "visits", "table_id", None),
]


def _column(spec: str) -> sa.schema.SchemaItem:
    """Read a name with its mark: * for a key, + for a counted key, ? for optional."""
    name, mark = spec.rstrip("*+?"), spec[-1]
    if mark == "+":
        return sa.Column(name, sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True)
    if name in ("state", "kind", "record", "proof", "settings"):
        return sa.Column(name, sa.Text, nullable=False)
    if name == "idle":
        return sa.Column(name, sa.Boolean, nullable=False)
    return sa.Column(
        name, sa.BigInteger, primary_key=mark == "*", nullable=mark == "?", autoincrement=False
    )


def upgrade() -> None:
    constraints: dict[str, list[sa.Constraint]] = {
        "wallets": [sa.CheckConstraint("balance >= 0", name="never_overdrawn")],
        "ledger": [
            sa.CheckConstraint("to_wallet + to_table + to_house = 0", name="entry_balances")
        ],
        "plays": [sa.UniqueConstraint("table_id", "round", "user_id", name="round_settles_once")],
        "proofs": [sa.UniqueConstraint("table_id", "last_round", name="shoe_retires_once")],
    }
    for table, columns in _TABLES.items():
        op.create_table(table, *map(_column, columns.split()), *constraints.get(table, []))
    for name, table, columns, condition in _INDEXES:
        where = sa.text(condition) if condition else None
        op.create_index(
            name,
            table,
            columns.split(),
            unique=name == "one_table_per_channel",
            sqlite_where=where,
            postgresql_where=where,
        )
