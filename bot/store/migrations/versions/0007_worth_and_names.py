"""Rank wallets with their stakes, by name, and keep each one's run of daily claims."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name in ("worth", "rounds", "daily_streak", "seen_ms"):
        op.add_column("wallets", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("wallets", sa.Column("name", sa.Text, nullable=False, server_default=""))
    op.add_column("wallets", sa.Column("gone", sa.Boolean, nullable=False, server_default="0"))
    op.execute(
        "UPDATE wallets SET rounds = hands, "
        "daily_streak = CASE WHEN daily_day > 0 THEN 1 ELSE 0 END, "
        "worth = balance + (SELECT coalesce(sum(to_table), 0) FROM ledger "
        "WHERE ledger.user_id = wallets.user_id AND ledger.scope = wallets.scope)"
    )
    op.drop_index("wallets_by_balance")
    op.drop_index("wallets_by_net")
    op.execute("CREATE INDEX wallets_by_worth ON wallets (scope, worth, user_id) WHERE NOT gone")
    op.execute(
        "CREATE INDEX wallets_by_net ON wallets (scope, net, user_id) WHERE NOT gone AND rounds > 0"
    )
    op.create_index("wallets_by_scope", "wallets", ["scope", "user_id"])
