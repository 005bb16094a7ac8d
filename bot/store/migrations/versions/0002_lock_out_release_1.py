"""Keep a running process of release 1.0.0 away from the tables.

That release closes and refunds any table with a field that it does not know, and it checks the
schema only as it starts. So, in a deploy, it must not be able to read a table or change anything.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_IGNORE_ITS_CLICKS = {
    "sqlite": [
        "CREATE TRIGGER lock_out BEFORE INSERT ON clicks WHEN NEW.era IS NULL "
        "BEGIN SELECT RAISE(IGNORE); END"
    ],
    "postgresql": [
        "CREATE FUNCTION ignore_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
        "CREATE TRIGGER lock_out BEFORE INSERT ON clicks FOR EACH ROW WHEN (NEW.era IS NULL) "
        "EXECUTE FUNCTION ignore_row()",
    ],
}


def upgrade() -> None:
    # Every change of its begins by recording the click. When that adds no row, it believes that
    # another process has the click, and leaves the answer to that one.
    op.add_column("clicks", sa.Column("era", sa.BigInteger))
    op.execute("UPDATE clicks SET era = 1")
    for statement in _IGNORE_ITS_CLICKS[op.get_bind().dialect.name]:
        op.execute(statement)
    # Its timers and its sweep need no click, but they name this column.
    op.execute("ALTER TABLE tables RENAME COLUMN writer TO writer_id")
