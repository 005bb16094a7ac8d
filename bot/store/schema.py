"""The tables as the newest migration leaves them. Times are Unix milliseconds."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData()


def key_columns(*names: str) -> list[Column[int]]:
    return [Column(name, BigInteger, primary_key=True, autoincrement=False) for name in names]


def _serial() -> Column[Any]:
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def number_columns(*names: str, nullable: bool = False) -> list[Column[int]]:
    return [Column(name, BigInteger, nullable=nullable) for name in names]


def text_columns(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


def _counters(*names: str) -> list[Column[int]]:
    return [Column(name, BigInteger, nullable=False, server_default="0") for name in names]


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


tables = Table(
    "tables",
    metadata,
    *key_columns("id"),  # of the interaction that opened it, so no old button can match a new table
    *number_columns(
        "guild_id", "channel_id", "version", "shown_version", "writer_id", "writer_until_ms"
    ),
    *number_columns("message_id", "deadline_ms", "closed_ms", nullable=True),
    Column("idle", Boolean, nullable=False),
    Column("state", Text, nullable=False),
    Column("locale", Text, nullable=False, server_default="en-US"),
    *number_columns("host_id", "parent_id", nullable=True),
    Index("tables_by_host", "host_id", "guild_id", **_where("host_id IS NOT NULL")),
    Index("tables_by_parent", "parent_id", **_where("closed_ms IS NULL")),
    Index("one_table_per_channel", "channel_id", unique=True, **_where("closed_ms IS NULL")),
    Index("tables_by_deadline", "deadline_ms"),
    Index("tables_behind", "id", **_where("shown_version < version")),
    Index("tables_closed", "closed_ms", **_where("closed_ms IS NOT NULL")),
)

LISTED, PLAYED = "NOT gone", "NOT gone AND rounds > 0"

wallets = Table(
    "wallets",
    metadata,
    # The scope is a server's id, a tournament table's, or for a personal wallet its owner's.
    *key_columns("user_id", "scope"),
    *number_columns("balance", "net", "hands", "wins", "pushes", "decisions", "by_the_book"),
    *number_columns("streak", "best_streak", "worst_streak", "daily_day"),
    *_counters(
        "worth", "rounds", "daily_streak", "daily_shift_ms", "seen_ms", "events_won", "right_moves"
    ),
    Column("name", Text, nullable=False, server_default=""),
    Column("gone", Boolean, nullable=False, server_default="0"),
    CheckConstraint("balance >= 0", name="never_overdrawn"),
    Index("wallets_by_scope", "scope", "user_id"),
    Index("wallets_by_worth", "scope", "worth", "rounds", "user_id", **_where(LISTED)),
    Index("wallets_by_net", "scope", "net", "rounds", "user_id", **_where(PLAYED)),
)

# Each row moves chips among three accounts: one wallet, one table and the house.
ledger = Table(
    "ledger",
    metadata,
    _serial(),
    *number_columns("at_ms", "user_id", "scope", "to_wallet", "to_table", "to_house", "balance"),
    *number_columns("table_id", "round", "actor_id", nullable=True),
    Column("kind", Text, nullable=False),
    CheckConstraint("to_wallet + to_table + to_house = 0", name="entry_balances"),
    Index("ledger_by_wallet", "user_id", "scope", "id"),
    Index("ledger_by_actor", "actor_id", **_where("actor_id IS NOT NULL")),
)

plays = Table(
    "plays",
    metadata,
    _serial(),
    *number_columns("at_ms", "guild_id", "table_id", "round", "user_id"),
    Column("record", Text, nullable=False),
    UniqueConstraint("table_id", "round", "user_id", name="round_settles_once"),
    Index("plays_by_user", "user_id", "guild_id", "id"),
)

proofs = Table(
    "proofs",
    metadata,
    _serial(),
    *number_columns("at_ms", "guild_id", "channel_id", "table_id", "first_round", "last_round"),
    Column("proof", Text, nullable=False),
    UniqueConstraint("table_id", "last_round", name="shoe_retires_once"),
    Index("proofs_by_channel", "channel_id", "id"),
)

# Solo rounds that their player has shown to others, who may then verify that shoe.
shared_rounds = Table("shared_rounds", metadata, *key_columns("table_id", "round"))

# The servers that Discord has said an application is in, or has been removed from.
installs = Table(
    "installs",
    metadata,
    *key_columns("guild_id", "application_id"),
    *number_columns("removed_ms", nullable=True),
)

# Which tables' and events' states may name a user.
visits = Table(
    "visits",
    metadata,
    *key_columns("user_id", "table_id"),
    Index("visits_by_table", "table_id"),
)

# Interactions already dealt with, because two processes can receive the same one.
# A trigger ignores a row with no era, which locks out release 1.0.0: see migration 0002.
clicks = Table(
    "clicks",
    metadata,
    *key_columns("id"),
    *number_columns("at_ms"),
    *number_columns("era", nullable=True),
)

uptimes = Table("uptimes", metadata, *key_columns("from_ms"), *number_columns("to_ms"))

breaks = Table("breaks", metadata, *key_columns("user_id"), *number_columns("until_ms"))

servers = Table(
    "servers", metadata, *key_columns("guild_id"), Column("settings", Text, nullable=False)
)

pings = Table(
    "pings",
    metadata,
    *key_columns("table_id", "user_id", "question"),
    *number_columns("guild_id"),
    *number_columns("message_id", nullable=True),
)

# Users who want no pings.
muted = Table("muted", metadata, *key_columns("user_id"))

# Messages that are yet to be deleted.
deletions = Table(
    "litter",
    metadata,
    *key_columns("message_id"),
    *number_columns("table_id", "guild_id", "channel_id"),
)

# How much of an allowance is used up, by a keyed hash of its name.
cooldowns = Table("cooldowns", metadata, *key_columns("owner_id"), *number_columns("until_ms"))

chores = Table(
    "chores",
    metadata,
    Column("kind", Text, primary_key=True),
    *key_columns("subject_id"),
    *number_columns("guild_id", "due_ms", "asked", "holder_id", "held_until_ms"),
    Index("chores_by_time", "due_ms"),
)

log = Table(
    "log",
    metadata,
    _serial(),
    *number_columns("at_ms", "guild_id"),
    *number_columns("actor_id", "user_id", "post_in", nullable=True),
    *text_columns("locale", "deed"),
    Index("log_by_server", "guild_id", "id"),
    Index("log_by_actor", "actor_id", "guild_id", "id"),
    Index("log_by_user", "user_id", "guild_id", "id"),
    Index("log_to_post", "guild_id", "id", **_where("post_in IS NOT NULL")),
)

# Whether someone who has no wallet in a server was in it when Discord was last asked.
sightings = Table(
    "sightings",
    metadata,
    *key_columns("user_id", "guild_id"),
    *number_columns("seen_ms"),
    Column("gone", Boolean, nullable=False),
)

# These three outlive `forget-me`, and then name nobody: see `aliases`.
bans = Table(
    "bans",
    metadata,
    *key_columns("alias"),
    *number_columns("until_ms"),
    *number_columns("guild_id", "member_id", nullable=True),
    Index("bans_by_server", "guild_id"),
)
season_losses = Table(
    "season_losses", metadata, *key_columns("alias"), *number_columns("scope", "net")
)
traces = Table(
    "traces",
    metadata,
    *key_columns("alias"),
    *number_columns("scope", "opening", "daily_day", "until_ms"),
    *_counters("daily_shift_ms"),
)
alias_key = Table("alias_key", metadata, Column("key", Text, primary_key=True))

seasons = Table(
    "seasons",
    metadata,
    *key_columns("guild_id", "number"),
    *number_columns("ends_ms", "channel_id", "reset_to"),
    *text_columns("stage", "locale"),
    Column("measure", Text, nullable=False, server_default="net"),
)
podiums = Table(
    "podiums",
    metadata,
    *key_columns("user_id", "guild_id", "season"),
    *number_columns("place", "amount"),
    *text_columns("name"),
    Index("podiums_by_season", "guild_id", "season"),
)
# Who has a champion's role, or is about to gain or lose one.
crowns = Table(
    "crowns",
    metadata,
    *key_columns("guild_id", "user_id", "role_id"),
    *text_columns("state"),
    *_counters("refusals"),
)

imports = Table(
    "imports",
    metadata,
    *key_columns("id"),
    *number_columns("guild_id", "at_ms", "size"),
    *number_columns("confirmed_by", nullable=True),
)
import_parts = Table(
    "import_parts", metadata, *key_columns("import_id", "part"), *text_columns("amounts")
)

panels = Table(
    "panels",
    metadata,
    *key_columns("id"),
    *number_columns("guild_id", "channel_id", "message_id", "shown"),
    *text_columns("kind", "locale", "state"),
    *number_columns("closed_ms", nullable=True),
    Index(
        "one_panel_per_channel", "channel_id", "kind", unique=True, **_where("closed_ms IS NULL")
    ),
)

learners = Table("learners", metadata, *key_columns("user_id"), *text_columns("state"))
habits = Table(
    "habits",
    metadata,
    *key_columns("user_id", "scope"),
    *(Column(name, Text, primary_key=True) for name in ("situation", "chosen", "better")),
    *number_columns("times", "cost"),
)
