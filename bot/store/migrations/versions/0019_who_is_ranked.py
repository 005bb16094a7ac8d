"""Leave the banned and the never seen unranked, and keep what each season ranks."""

import hmac

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False)


def upgrade() -> None:
    op.add_column("bans", sa.Column("member_id", sa.BigInteger))
    op.create_index("bans_by_server", "bans", ["guild_id"])
    _name_the_banned()
    gone = sa.Column("gone", sa.Boolean, nullable=False)
    op.create_table("sightings", _key("user_id"), _key("guild_id"), _number("seen_ms"), gone)
    op.execute(
        "UPDATE wallets SET gone = TRUE WHERE seen_ms = 0 AND hands = 0 AND daily_day = 0 "
        "AND NOT EXISTS (SELECT 1 FROM ledger WHERE ledger.user_id = wallets.user_id "
        "AND ledger.scope = wallets.scope AND kind NOT IN ('import', 'season', 'carried'))"
    )
    for by, listed in (("worth", "NOT gone"), ("net", "NOT gone AND rounds > 0")):
        op.drop_index(f"wallets_by_{by}", "wallets")
        op.execute(
            f"CREATE INDEX wallets_by_{by} ON wallets (scope, {by}, rounds, user_id) WHERE {listed}"
        )

    op.create_table("season_losses", _key("alias"), _number("scope"), _number("net"))
    op.add_column(
        "crowns", sa.Column("refusals", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("seasons", sa.Column("measure", sa.Text, nullable=False, server_default="net"))
    # A server that has never ended a season is in its first, and may have no row for it.
    op.execute(
        "INSERT INTO seasons (guild_id, number, ends_ms, channel_id, reset_to, stage, locale) "
        "SELECT DISTINCT scope, 1, 0, 0, 0, 'open', 'en-US' FROM wallets WHERE scope <> user_id "
        "AND scope NOT IN (SELECT id FROM tables) AND scope NOT IN (SELECT guild_id FROM seasons)"
    )
    op.execute("UPDATE seasons SET measure = 'worth'")


def _name_the_banned() -> None:
    """A ban is kept under a hash, so hash each wallet's owner to find whose it is."""
    tx = op.get_bind()
    if not (banned := set(tx.scalars(sa.text("SELECT alias FROM bans")))):
        return
    key = bytes.fromhex(tx.execute(sa.text("SELECT key FROM alias_key")).scalar_one())
    name = sa.text("UPDATE bans SET guild_id = :scope, member_id = :user WHERE alias = :alias")
    for scope, user_id in tx.execute(sa.text("SELECT scope, user_id FROM wallets")).all():
        digest = hmac.digest(key, f"{scope}/{user_id}".encode(), "sha256")
        if (alias := int.from_bytes(digest[:8], signed=True)) in banned:
            tx.execute(name, {"scope": scope, "user": user_id, "alias": alias})
