"""Drop the samples from which places were estimated. They are counted exactly."""

from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    for column in ("worth", "net"):
        op.drop_index(f"some_wallets_by_{column}", "wallets")
